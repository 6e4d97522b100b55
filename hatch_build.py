"""Puts the small readers into the wheel. The site's is built without hooks, and lacks them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig


class SmallReaders(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """An editable install finds them where they are."""
        files = filter(Path.is_file, Path(self.root, "models", "onnx").iterdir())
        if version == "standard":
            build_data["force_include"] |= {str(x): f"inkpair/models/onnx/{x.name}" for x in files}
