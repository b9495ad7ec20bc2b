import json
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
PUBLISHED = json.loads((FIXTURES / "published.json").read_text(encoding="utf-8"))
