"""What a header or a key says about its values: that they are codes, dates, counts, lengths of time and so on."""

import re

from tuml.attributes.columns import Memo
from tuml.attributes.lexicon import word_set
from tuml.attributes.tokens import fold

_LONGEST = 120  # characters at the end of a header, where its own name stands

# These count only at the end: `Zip code` holds codes, `Code size` does not.
_ENDINGS = {
    "code": """
        zip postcode plz phone telephone tel telefon telefono fax isbn issn cusip cik sku ean upc serial version id
        ids code codes codigo identifier 电话 邮编 编号 代码 编码 证号 账号 学号 版本 传真 手机""",
    "address": "address adresse anschrift direccion 住址 地址",
}
_NOTE_WORDS = word_set("note notes footnote footnotes")
_NUMBER_WORDS = word_set("no nr number")
_NUMBERED_THINGS = word_set("account part order invoice file exhibit patent model catalog reference registration")

# The first that has a word of the header counts.
_WORDS = {
    "ratio": "ratio odds score scale verse verses 比例 比分",
    "count": """number population amount count points votes attendance capacity elevation height area weight price seats
        employees enrollment rating altitude quantity qty units bytes size anzahl m ft km kg 数量 人数 金额 面积""",
    "lapse": """length duration runtime running elapsed lap laps gap behind deficit pace split record result best dauer
        lange duree duracion 时长 用时 成绩""",
    "clock": """
        kick kickoff depart departs departure arrive arrives arrival start starts begin begins opens opening closes
        closing end ends schedule scheduled slot timeslot local sunrise sunset airtime hour utc gmt et est pt pst
        cet abfahrt ankunft uhrzeit salida llegada heure hora 出发 到达 开始 结束""",
    "date": """year years date dates day since founded established built opened closed born died birth death release
        released season joined elected completed introduced maturity expires expiration expiry acquired vintage jahr
        datum annee ano fecha 年份 年度 日期 时间""",
}
_CUE_OF_ENDING = {word: cue for cue, words in _ENDINGS.items() for word in words.split()}
_WORD_SETS = {cue: word_set(words) for cue, words in _WORDS.items()}
_HAN_WORDS = [word for words in (*_ENDINGS.values(), *_WORDS.values()) for word in words.split() if not word.isascii()]
_split = re.compile("|".join(["[a-z]+", *_HAN_WORDS])).findall


def _read_cue(header: str) -> str:
    words = _split(fold(header[-_LONGEST:]))
    if not words:
        return ""
    if len(words) == 1 and words[0] in _NOTE_WORDS:
        return "note"
    if words[-1] in _CUE_OF_ENDING:
        return _CUE_OF_ENDING[words[-1]] if len(words) <= 4 else ""
    numbered = words[-2] if len(words) > 1 and words[-1] in _NUMBER_WORDS else ""
    if numbered in _NUMBERED_THINGS or _CUE_OF_ENDING.get(numbered) == "code":
        return "code"
    if "ended" in words:  # `Year ended ...` stands over amounts
        return ""
    for cue, cue_words in _WORD_SETS.items():
        if not cue_words.isdisjoint(words):
            return cue
    return ""


cue_of = Memo(_read_cue).__getitem__
