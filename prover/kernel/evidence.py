"""Evidence is a JSON object whose "rule" names its checker. It holds hints, never goals.

A checker derives what must be shown from the statement, and raises `Rejected` unless the hints show it.
"""

from typing import Any

Evidence = dict[str, Any]
