"""Writes the manifest and the models into the skill package whose folder is given."""

import sys
from pathlib import Path

from training.alexa import manifest, model

for relative, text in (manifest.generate() | model.generate()).items():
    path = Path(sys.argv[1], relative)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
