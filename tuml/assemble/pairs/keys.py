"""What can be the key of a pair."""

import re
from collections.abc import Callable

from tuml.schema import Cell, Passage

Locate = Callable[[Cell, int, int], tuple[int, int]]  # the source offsets of a part of a cell's text

COLONS = (":", "：")
_NO_KEY = re.compile(
    r"(?:less|add(?: back)?|plus|deduct|minus|memo|including|includes?|excluding|of which"
    r"|thereof|davon|dont|moins|menos|see(?: also)?|(?:foot)?notes?|sources?"
    r"|e\.g\.?|i\.e\.?|n\.?b\.?|quelle|fuente|nota|warning|其中|减|加|注|(?:资料|数据)来源|うち|https?|ftp|mailto"
    r"|(?:table|figure|panel|note|item|part|表|图) ?(?:[a-z]|[\divx.]+[a-z]?))",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"\b(?:name|date|address|(?:tele)?phone|tel|fax|e-?mail|web(?:site)?|number|no|id|type|status|title|amount|total|due|price"
    r"|currency|account|customer|contact|invoice|order|reference|terms|version|author|owner|country|city|location|model|colou?r"
    r"|size|weight|born|died|founded|released|genre|language|age|gender|occupation|department|description|subject|manufacturer"
    r"|datum|adresse|anschrift|telefon|nummer|betrag|nom|numéro|téléphone|montant|nombre|fecha|dirección|teléfono|número|importe)\b"
    r"|名称|姓名|日期|地址|电话|電話|编号|号码|代码|金额|金額|性别|类型|邮箱|联系人|时间|氏名|住所|番号|日付",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")


def can_be_key(text: str) -> bool:
    """A short name, and no word such as "Less" that only qualifies what follows."""
    is_short = len(text) <= (60 if text < "\u2e80" else 20) and text.count(" ") < 8
    return is_short and _LETTER.search(text) is not None and not _NO_KEY.fullmatch(text)


def is_field_name(text: str) -> bool:
    """Whether it is what forms and records commonly call a field."""
    return text.count(" ") < 4 and _FIELD.search(text) is not None


def part(cell: Cell, begin: int, end: int, locate: Locate) -> tuple[Cell, Passage]:
    return cell, Passage(cell.text[begin:end], *locate(cell, begin, end))
