"""Fetching the pretrained models, and turning them into the ONNX files that hosts run."""
