"""From tagged lines to numbered question/answer pairs."""
