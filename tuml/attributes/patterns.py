"""Finds numbers, money, percentages, dates, durations and addresses in one text.

Every repeat is bounded and only short cells meet the whole-cell patterns, so time is linear in the text.
"""

from functools import lru_cache
from itertools import accumulate

from tuml.attributes.columns import Entity
from tuml.attributes.tokens import compile_pattern, split, symbol_of

_LONGEST_WHOLE_CELL = 48  # tokens

_MINUS = "(?: (?<!<word|digits|close|percent>) <dash|plus> )?"
_SPELLED = "<spelled> (?: <space|dash>? <spelled|scale> ){0,8}+"
_FIGURE = "(?: <number> (?: _? <vulgar> | _ <ratio> )? | <ratio> )"
_SCALES = "(?: <space|dash>? <scale> ){0,3}+"
_AMOUNT = f"(?: {_FIGURE} {_SCALES} | {_SPELLED} )"
_UP_TO = "(?: <number> _? <dash|to> _? )?"
_UNGLUED = "(?!<word>)"

_DAY = "<day> <ordinal_ending>?"
_GAP = "<space|dash|slash|dot|comma>{0,2}"
_TIME = """(?: <clock> (?: _? <meridiem> )? | <day|decimal_time> _? <meridiem> ) (?: _? <zone> )?"""
_HAN_COUNT = "<digits|han_number|scale> _?"
_HAN_TIME = f"<day_part>? {_HAN_COUNT} <han_hour> (?: {_HAN_COUNT} <han_minute> ){{1,2}}"
_DATE = f"""(?:
    <date>
    | {_DAY} {_GAP} (?: <of> _ )? <month> (?: {_GAP} (?: <of> _ )? <year> | <dash|slash> <day|pair> )?
    | <month> {_GAP} (?: <of> _ )? <year>
    | <Month> {_GAP} {_DAY} (?: <dash> <day> )? (?: {_GAP} <year> )?
    | <Month> <dash|space> <apostrophe>? <pair>
    | <year> <dash|slash|space> <month> (?: <dash|slash|space> <day> )?
    | (?: <year|day|pair|han_number> _? <han_year> _? )? <day|han_number|scale> _? <han_month>
      (?: _? <day|han_number> _? <han_day> )?
)"""
_LAPSE = f"{_AMOUNT} <link>? <space|dash>? (?: <working> _ )? <time_unit>"

_STREET_WORD = "(?: <Word> (?: <dot> | <apostrophe|dash> <word> )? | <digits> <ordinal_ending> )"
_ROOM = "(?: <comma>? _ (?: <room> <dot>? _ <hash>? | <hash> _? ) <word>? <digits> <word>? )?"
_PLACE = "<Word> (?: <dot>? <space|dash> <Word> ){0,3}"
_POSTCODE = "(?: <zip> | <Word> <digits> <Word>? _ <digits> <Word> <digits>? )"
_TOWN = f"""(?: (?: <comma>? <space|newline> <Word> <dot>? ){{1,7}} <comma>? _ {_POSTCODE}
    | <comma>? <space|newline> <house|zip> _ {_PLACE} | (?: <comma> _ {_PLACE} ){{1,2}} )?"""

# At each token the first that fits wins. A name that starts with "skip" hides its tokens from the later ones.
_INSIDE = {
    "Address": f"""
        (?: <day|pair|house> <Word>? _ (?: {_STREET_WORD} _ ){{1,4}} <Street> (?: <dot>? _ <Compass> )?
            (?! _ <lower> _ <lower> <dot> ) (?: <dot> (?= <comma> ) )? {_ROOM}
          | <day|pair|house> <comma>? _ <street_before> (?: _ <lower> <apostrophe>? ){{0,2}} _? {_PLACE}
          | <Street_before> (?: _ <lower> ){{0,2}} _ {_PLACE} <comma>? _ <day|pair|house> (?! _ <lower> )
          | (?: <Word> <space|dash> (?= <Street_after> <dot>? _ <digits> ) )? <Street_after> <dot>? _ <day|pair|house>
          | (?: <Post> <dot>? _? ){{1,2}} <Box> _ <digits>
        ) {_TOWN}
        | (?<!<han>) <han>{{2,24}} <han_street> <digits|han_number> <han_door>""",
    "skip_phone": """
        <plus> <digits> (?: <space|dash|dot> <open>? <digits> <close>? ){2,5}
        | <plus> <digits> <space|dash> <serial>
        | <open> <house|serial> <close> _? <digits> (?: <space|dash> <house|serial> )?+ (?<= <serial|house> )
          (?<! <close> _ <house> )
        | <serial> (?: <space|dash> <digits> ){1,4}""",
    "skip_note": """<open_square> <digits> (?: <comma|dash|space>{1,2} <digits> ){0,9} <close_square>
        | (?: (?<= <word|han|close|dot> ) _? | (?<= <digits|percent> ) ) <open> <day> <word>? <close> (?! _? <percent> )
        | ^ <open> <day> <close> _? (?= <Word|han> )""",
    "Currency": f"""
        {_MINUS} (?: (?: <sign_prefix|code> | <Word> <dot> <Word> <dot> )? <sign> | <code> <dot>? ) _? <dash>?
          (?: <open> _? <number> {_SCALES} (?: _? <close> )? | <number> (?: <scale_letter> )? ) {_SCALES}
          (?: <money> (?<= <han> ) )?
        | {_MINUS} {_UP_TO} {_AMOUNT} <link>? (?: _? <scale_letter> )? <space|dash>? (?: <of> <space|apostrophe> )?
          (?: (?: <nation> <space|dash> ){{0,2}} <money> <code>? | <code|sign> (?! _? <open>? <digits> ) )""",
    "Percentage": f"""
        (?: <open> <number> _? <close> | {_MINUS} {_UP_TO} {_AMOUNT} ) <space|dash>?
          (?: <percent|percent_after> | <percentage> _ <points> | <per> _ <per_hundred> )
        | <percent_before> <number|han_number|scale> (?: <link> <han_number> )?""",
    "DateTime": f"""
        (?: <weekday|Short_weekday> <dot>? <comma>? _ )? {_DATE}
          (?: <comma>? _? (?: <date_filler> _? )? (?: {_TIME} | {_HAN_TIME} ) )?
        | (?: <day_part> _? )? <clock|day|decimal_time> _? <meridiem> (?: _? <zone> )? | <clock> _? <zone>
        | <day_part> <clock> | {_HAN_TIME}
        | <year> _? <han_year> (?: <reference>? <day|han_number> <han_quarter> )?
        | <season> _? (?: <year_word> _ )? <year> | <Season> <apostrophe>? <day|pair>
        | (?: <Period_letter> <day> | <day> <Period_letter> ) <space|dash|apostrophe> <season>? <year>
        | <year> <space|dash>? <Period_letter> <day> | <digits> _ <Era>
        | <year> <dash> <day|pair> (?! <word|dash> | _ <lower> ) | <year> (?= <compass> ) <time_letter>
        | <Weekday>""",
    "Duration": f"""
        {_UP_TO} {_LAPSE} (?: <comma>? _? (?: <link> _? )? {_LAPSE} ){{0,5}}
        | <year> _? <dash|to> _? <year>
        | <number> _? <hour_letter> _? <number> _? <scale_letter|time_unit> (?: _? <number> _? <time_letter> )?
        | <plus> <stopwatch|clock> | <number> _? (?= <lower> ) <time_letter> (?<! <article|of> ) (?! <digits> )""",
    "skip_verse": "<clock> <dash> <day|pair>",
    "clock": "<clock>",
    "stopwatch": "<stopwatch>",
    "skip_code": """
        <word> <dash|joiner|slash|dot>? <digits> (?: <dash|joiner|slash|dot>? <word|digits> ){0,12}+
        | <hash> _? <digits> | <reference> <dot|colon>? _? <digits> (?: <open> <digits|word> <close> ){0,4}
        | <digits> (?: <dash>? <word> <digits> | <dash> <Word> | <joiner> )""",
    "year": f"(?<! <dash> ) <year> {_UNGLUED} (?! _ <measure|scale> (?<! <about|date_filler> ) )",
    "skip_model": "(?! <about> ) <Word> _ <day|pair|house|decimal_time> (?! _? <lower> )",
    "Number": f"""{_MINUS} {_FIGURE} {_SCALES} (?: (?= <Word> ) <scale_letter> )?
        (?: {_UNGLUED} | (?= <measure> ) )""",
}

_SPOKEN = "<number|ratio|spelled|article|fraction|ordinal|scale|hundred|link|negative|dash>"
_COUNT = f"(?= {_SPOKEN}{{0,3}} <number|ratio|spelled|article|fraction|scale|hundred> ) {_SPOKEN}+"
_TIME_PART = """<digits|spelled|ordinal|ordinal_ending|fraction|month|weekday|short_weekday|meridiem|zone|day_part
    |date_filler|hour_letter|year_word|link|negative|dot|comma|dash|slash|open|close|han_year|han_month|han_day|han_hour
    |han_minute|scale>"""

# Looser patterns, which hold only if they cover the cell. They see no spaces.
_WHOLE_CELL = {
    "year": "<year>",
    "packed_date": "<packed_date>",
    "two_groups": "<two_groups>",
    "day_month": "<day_month>",
    "clock": "<clock>",
    "skip": "<article|ordinal|fraction|scale|hundred|dash|link> | <article> <ordinal> <time_unit>",
    "Number": f"""(?= .* <spelled|fraction|scale|hundred|negative> | <article> <ordinal> | <number> <link> <number> $ )
        (?! <link|ordinal> | <number> <dash>? <hundred> | <article|spelled> <time_unit> $ | .* <link|dash> $ | <number> <scale>? <dash> <number> ) {_COUNT}
        | <dash>? <number> <scale_letter> (?<! <lower> )""",
    "Percentage": f"""{_COUNT} <scale_letter>? (?: <percent|percentage|percent_after> | <per> <per_hundred> | <tenths>
        <spelled>? ) | {_SPOKEN}* <percent_before> {_COUNT} <scale_letter>? | <percent|percentage> <of> {_COUNT}""",
    "Currency": f"""(?: {_COUNT} (?: <of> <apostrophe>? )? <nation>* <money|money_alone|code> ){{1,3}}+ {_SPOKEN}*
        | <sign_prefix|code>? <sign> (?! <dash>+ $ | .* <dash> <number> $ | <number>{{2}} ) {_COUNT}""",
    "Duration": f"""(?! <year|han_number> <han_year> $ | <ordinal> | .* <han_month> )
        (?: {_COUNT} <time_unit> ){{1,6}}+ (?: <link> <article>? <fraction> | <whole> )?
        | <whole> <dash|date_filler>? <time_unit> | <article|spelled> <time_word> | <number> <article>
        | <fraction> <article>? <time_unit|time_letter>""",
    "DateTime": f"""<Lone_month> | <year_word|season>+ <year>
        | (?= .* <digits|spelled|ordinal> ) (?= .* <month|weekday|meridiem|day_part|han_month> )
          (?! (?: .* <month|date> ){{2}} | (?: .* <meridiem|clock> ){{3}} | (?: .* <year> ){{2}} | .* <day> <dash> <day> <month> )
          (?= (?: <word|mark|han>* (?: <day|pair|year|date|clock|day_month|decimal_time> | $ ) )+ $ )
          {_TIME_PART}+
        | <day_part>? <day|pair|han_number> <han_hour> <fraction>? | <day> <hour_letter> <day|pair>
        | <day> <dash> <year> | <day> <dash|of> <day> <dash|of> <year> | <day>{2} <year> | <year> <day>{2}
        | <day> <dot> <day> <dot> | <date> <date_filler>+ <clock> | <han>{{2}} <han_number|money> <han_year> (?: .{{1,2}} <han_month> .{{0,3}} )?""",
    "Address": """(?= .{3} ) (?:
        (?= .* <word> <word|comma|dot> <word> <comma|dot>? <zip> $ ) (?= <house> | .* <street|room|box> ) .*
        | (?= .* <box> <hash>? <digits> ) (?= .* <post|street|zip> ) .*
        | (?: <room> .{1,7} )? <day|pair|house> <word|dot>{1,5} <surely_street> .{0,16}
        | <day|pair|house|Spelled> (?: <dash> <digits> )? <compass> <dot>? <Word|digits> .{0,14}
        | <day|pair|house> <compass> <dot>? .{1,4} <street|room> .{0,14}
        | <day|pair|house|Spelled> (?: <dash> <digits> )? (?! <time_unit|scale> ) <Word|dot|digits|ordinal_ending>{1,5}
          <Street> (?: <dot|comma|Word|digits|hash|dash|ordinal_ending|of> )*
        )""",
}

_KINDS = [None if name.startswith("skip") else name for name in _INSIDE]
_WHOLE_KINDS = list(_WHOLE_CELL)
_find_inside = compile_pattern("|".join(f"({pattern})" for pattern in _INSIDE.values())).finditer
_match_whole = compile_pattern("|".join(f"({pattern})" for pattern in _WHOLE_CELL.values())).fullmatch
_has_anchor = compile_pattern("<digits|vulgar|spelled|fraction|scale|hundred|article|whole|weekday|lone_month>").search
_SPACE = bytes([symbol_of(" ")])


def scan(text: str) -> tuple[Entity, ...]:
    """The entities of a text. Those that only the column can decide have a lower-case kind in place of a type."""
    tokens = split(text)
    symbols = bytes(map(symbol_of, tokens))
    matches = _match_short(symbols) if len(symbols) <= _LONGEST_WHOLE_CELL else _match_inside(symbols)
    if not matches:
        return ()
    offsets = [0, *accumulate(map(len, tokens))]
    return tuple([(offsets[begin], offsets[end], kind) for begin, end, kind in matches])


@lru_cache(maxsize=20_000)
def _match_short(symbols: bytes) -> list[Entity]:
    if not _has_anchor(symbols):
        return []
    whole = _match_whole(symbols.replace(_SPACE, b""))
    if whole and whole.lastindex:
        kind = _WHOLE_KINDS[whole.lastindex - 1]
        return [] if kind == "skip" else [(0, len(symbols), kind)]
    return _match_inside(symbols)


def _match_inside(symbols: bytes) -> list[Entity]:
    return [(*match.span(), kind) for match in _find_inside(symbols) if (kind := _KINDS[(match.lastindex or 0) - 1])]
