"""What a line of text is, by its words alone."""

import re

from tuml.features.wording import DATE, UNIT_LINE, YEAR, wording

TABLE_WORD = (
    r"tab(?:le(?:au)?|ellen?|el|l[ao]|ell?a|ulka|\.)|cuadro|quadro|taulukko|таблиц[аеыу]|табл\.|جدول"
    r"|附?表格?|图表|図表|표|exhibit|schedule"
)
TABLE_NUMBER = (
    r"(?:[A-Z]{1,2}[-.]?)?\d{1,3}(?:[-.–]\d{1,3}){0,3}[a-zA-Z]?(?![\da-zA-Z])"
    r"|(?:[IVX]{1,5}|[A-Z])\b|[一二三四五六七八九十]{1,3}"
)
_CAPTION = re.compile(
    r"[\[【<]?(?i:(?:supplementa\w+|appendix|annex|extended data) )?"
    rf"(?:(?i:({TABLE_WORD})) ?(?:(?i:n[o°º]\.?) ?)?({TABLE_NUMBER})|第 ?(\d{{1,3}}) ?(表))[\]】>]?"
)
_STATEMENT = re.compile(
    r"\b(?:balance sheets?|statements? of|(?:income|earnings|cash flows?|operations|loss) statements?|profit and loss"
    r"|bilanz|verlustrechnung|kapitalflussrechnung|bilan|compte de résultat|estados? de|balance general)\b"
    r"|(?:负债|利润|流量|变动|損益|対照)表|計算書",
    re.IGNORECASE,
)
_PERIOD_LINE = re.compile(
    r"(?:for the |as (?:of|at) |at )?(?:[\w-]+ ){0,4}(?:years?|months|quarters?|weeks|periods?) end(?:ed|ing)\b"
    r"|as (?:of|at) |(?:at )?[a-z]+ \d\d?, \d{4}\b|unaudited$|编制单位"
)
_PAGE_MARK = re.compile(
    r"(?:(?:back|return) to )?(?:table of )?contents|index(?: to financial statements)?|(?:back to )?top"
    r"|(?:page )?[-–— ]*(?:(?:[a-z]{1,2} ?- ?)?\d{1,3}|[ivx]{1,5})[-–— ]*(?: of [\w-]{1,6})?|[\W_]+",
    re.IGNORECASE,
)
_COMPANY = re.compile(
    r"\b(?:inc|corp|corporation|incorporated|ltd|limited|llc|l\.p|plc|gmbh|subsidiaries)\.?$|有限公司$", re.IGNORECASE
)
_ABOUT_SOMETHING = re.compile(r"\b(?:of|in|to|from|with|by|for)\b|^\W*\d|^(?:note|item) |^\w+$", re.IGNORECASE)
_NOTE_LINE = re.compile(
    r"(?:(?:foot|general )?notes?|(?:data )?sources?|n\.?b\.?|abbreviations?|legend|key|quellen?"
    r"|anmerkung(?:en)?|hinweis|fuentes?|font[ei]|notas?|remarques?|bron|источник|примечани[ея]"
    r"|(?:资料|数据)?来源|[备附]?注|说明|出典|出所|資料|備考|자료|주)"
    r"(?:\(s\))? ?\d?(?:[:：)）]|\.? ?[—–]|\. |$)|[(（]注|※"
    r"|see (?:the )?(?:accompanying|notes)|the accompanying (?:\w+ )?notes",
    re.IGNORECASE,
)


def caption_label(text: str) -> tuple[str, str, int] | None:
    """The word and number of a "Table 4:" line, and where they end. "Table 4 shows" is a sentence instead."""
    match = _CAPTION.match(text)
    if not match:
        return None
    word, rest = (match[1] or match[4]).lower(), text[match.end() : match.end() + 3].lstrip()
    if not rest.strip(".:："):
        is_caption = word != "exhibit"  # alone, that numbers an attachment
    elif rest[0] in ":：.．—–-|":
        is_caption = True
    elif word > "\u2e80":
        is_caption = text[-1] not in "。：:." and rest[0] not in "中所的是为显列给にはをの"
    else:
        is_caption = rest[0].isupper() or rest[0].isdigit() or rest[0] in '(“"' or word == "جدول"
    return (word, (match[2] or match[3]).upper(), match.end()) if is_caption else None


def names_statement(text: str) -> bool:
    """Whether it is the name of a financial statement."""
    return len(text) < 150 and text[-1] not in ".:。" and _STATEMENT.search(text) is not None


def is_subtitle(text: str) -> bool:
    """A line under a title that gives its units or its period."""
    if len(text) > 200:
        return False
    if text[0] in "([（" and text[-1] in ")]）":
        return True
    lower = text.lower()
    if unit := UNIT_LINE.match(lower):
        return "(" not in unit[0][1:] and text[-1] != ":"
    return text[-1] not in ".:" and (_PERIOD_LINE.match(lower) is not None or wording(text).kind in (DATE, YEAR))


def is_company(text: str) -> bool:
    return _COMPANY.search(text[-16:]) is not None and not _ABOUT_SOMETHING.search(text)


def is_page_mark(text: str) -> bool:
    """A page number, a link to the contents, or a rule drawn with characters."""
    return len(text) < 200 and _PAGE_MARK.fullmatch(text) is not None


def is_note_line(text: str) -> bool:
    return _NOTE_LINE.match(text) is not None
