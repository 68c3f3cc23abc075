"""The patterns, in the token notation of `tokens.compile_pattern`. Tags come from the lexicon and from numerals.

In both tables the first pattern that fits wins. A name is a type; or, in lower case, a doubt for the column to settle;
or starts with "skip", which hides its tokens from the later patterns.
"""

_MINUS = "(?: (?<! <word|digits|close|percent> ) <dash|plus> )?"
_SPELLED = "<spelled> (?: <space|dash>? <spelled|scale> ){0,8}+"
_FIGURE = "(?: <number> (?: _? <vulgar> | _ <ratio> )? | <ratio> )"
_SCALES = "(?: <space|dash>? <scale> (?: <dot> (?= _ <sign|code|money> ) )? ){0,3}+"
_AMOUNT = f"(?: {_FIGURE} {_SCALES} | {_SPELLED} )"
_UP_TO = "(?: <number> _? <dash|to> _? )?"
_SIGN = "(?: (?: <sign_prefix|code> | <Word> <dot> <Word> <dot> )? <sign> | <code> <dot>? )"

_DAY = "<day> <ordinal_ending>?"
_GAP = "<space|dash|slash|dot|comma>{0,2}"
_OF = f"{_GAP} (?: <of> _ )?"
_TIME = "(?: <clock> (?: _? <meridiem> )? | <day|decimal_time> _? <meridiem> ) (?: _? <zone> )?"
_HAN_COUNT = "<digits|han_number|scale> _?"
_HAN_TIME = f"<day_part>? {_HAN_COUNT} <han_hour> (?: {_HAN_COUNT} <han_minute> ){{1,2}}"
_DATE = f"""(?:
    <date>
    | (?: <day> <dash> )? {_DAY} {_OF} <month> (?: {_OF} <year> | <dash|slash> <day|pair> )?  # 1-5 de mayo de 2020
    | <month> {_OF} <year>
    | <Month> {_GAP} {_DAY} (?: <dash> <day> )? (?: {_GAP} <year> )?  # May 1-5, 2020
    | <Month> <dash|space> <apostrophe>? <pair>  # May '98
    | <year> <dash|slash|space> <month> (?: <dash|slash|space> <day> )?
    | (?: <year|day|pair|han_number> _? <han_year> _? )? <day|han_number|scale> _? <han_month>
      (?: _? <day|han_number> _? <han_day> )?
)"""
_LAPSE = f"{_AMOUNT} <link>? <space|dash>? (?: <working> _ )? <time_unit>"

_HOUSE = "<day|pair|house>"
_STREET_WORD = "(?: <Word> (?: <dot> | <apostrophe|dash> <word> )? | <digits> <ordinal_ending> )"
_STREET_END = "<Street> (?: _ <Street> (?! <dot> _ <Word> ) )? (?: <dot>? _ <Compass> )? (?: <dot> (?= <comma> ) )?"
_ROOM = "(?: <comma>? _ (?: <room> <dot>? _ <hash>? | <hash> _? ) <word>? <digits> <word>? )?"
_PLACE = "<Word> (?: <dot>? <space|dash> <Word> ){0,3}"
_POSTCODE = "(?: <zip> | <Word> <digits> <Word>? _ <digits> <Word> <digits>? )"
_TOWN = f"""(?:
    (?: <comma>? <space|newline> <Word> <dot>? ){{1,7}} <comma>? _ {_POSTCODE}  # Hartford, CT 06103
    | <comma>? <space|newline> <house|zip> _ {_PLACE}  # 10115 Berlin
    | (?: <comma> _ {_PLACE} ){{1,2}}
)?"""
_NOTE = "<open> <day> (?: <word> | <comma> _? <day> ){0,3} <close> (?! _? <percent> )"

# Searched for anywhere in a text. Every repeat is bounded, so that time is linear.
INSIDE = {
    "Address": f"""
        (?: {_HOUSE} <Word>? _ (?: {_STREET_WORD} _ ){{1,4}}? {_STREET_END} {_ROOM}  # 1 Main St, Suite 2
          | {_HOUSE} <comma>? _ <street_before> (?: _ <lower> <apostrophe>? ){{0,2}} _? {_PLACE}  # 12 rue de la Paix
          | <Street_before> (?: _ <lower> ){{0,2}} _ {_PLACE} <comma>? _ {_HOUSE} (?! _ <lower> )  # Calle Mayor 5
          | (?: <Word> <space|dash> )? <Street_after> <dot>? _ {_HOUSE}  # Berliner Straße 5
          | (?: <Post> <dot>? _? ){{1,2}} <Box> _ <digits>
        ) {_TOWN}
        | (?<! <han> ) <han>{{2,24}} <han_street> <digits|han_number> <han_door>""",
    "skip_phone": """
        <plus> <digits> (?: <space|dash|dot> <open>? <digits> <close>? ){2,5}  # +44 20 7946 0958
        | <plus> <digits> <space|dash> <serial>  # +1 555-123-4567
        | <open> <house|serial> <close> _? (?: <serial> | <digits> <space|dash> <house|serial> )  # (555) 123 4567
        | <serial> (?: <space|dash> <digits> ){1,4}  # 020 7946 0958
        | <day> (?: _ <day|pair> ){4} $  # 01 23 45 67 89
        | (?: <digits> <dash> ){2} <Word>  # 1-800-FLOWERS
        """,
    "skip_note": f"""
        <open_square> <digits> (?: <comma|dash|space>{{1,2}} <digits> ){{0,9}} <close_square>
        | (?<= <word|han|close|dot> ) _? {_NOTE}  # Revenue (1)
        | (?<= <digits|percent> ) {_NOTE}  # 1,234(1)
        | ^ {_NOTE} _? (?= <Word|han> )""",
    "Currency": f"""
        {_MINUS} {_SIGN} _? <dash>?
          (?: <open> _? <number> {_SCALES} (?: _? <close> )? | <number> (?: <dash> <number> )? <scale_letter>? )
          {_SCALES} (?: (?= <han> ) <money> )?
        | {_MINUS} {_UP_TO} {_AMOUNT} <link>? (?: _? <scale_letter> )? <space|dash>? (?: <of> <space|apostrophe> )?
          (?: (?: <nation> <space|dash> ){{0,2}} <money> <code>? | <code|sign> (?! _? <open>? <digits> ) )""",
    "Percentage": f"""
        (?: <open> <number> _? <close> | {_MINUS} {_UP_TO} {_AMOUNT} ) <space|dash>?
          (?: <percent|percent_after> | <percentage> _ <points> | <per> _ <per_hundred> )
        | <percent_before> <number|han_number|scale> (?: <link> <han_number> )?""",
    "DateTime": f"""
        (?: <weekday|Short_weekday> <dot>? <comma>? _ )? {_DATE}
          (?: <comma>? _? (?: <date_filler> _? )? (?: {_TIME} | {_HAN_TIME} ) )?
        | (?: <day_part> _? )? <clock|day|decimal_time> _? <meridiem> (?: _? <zone> )?
        | <clock> _? <zone> | <day_part> <clock> | {_HAN_TIME}
        | <year> _? <han_year> (?: <reference>? <day|han_number> <han_quarter> )?
        | <season> _? (?: <year_word> _ )? <year> | <Season> <apostrophe>? <day|pair>  # fiscal year 2019, FY19
        | (?: <Period_letter> <day> | <day> <Period_letter> ) <space|dash|apostrophe> <season>? <year>  # Q3 2018
        | <year> <space|dash>? <Period_letter> <day>
        | <year> <dash> <day|pair> (?! <word|dash> | _ <lower> )  # 2019-20
        | <year> <plural> | <digits> _ <Era> | <Weekday>""",
    "Duration": f"""
        {_UP_TO} {_LAPSE} (?: <comma>? _? (?: <link> _? )? {_LAPSE} ){{0,5}}
        | <year> _? <dash|to> _? <year>
        | <number> _? <hour_letter> _? <number> _? <scale_letter|time_unit> (?: _? <number> _? <time_letter> )?
        | <number> _? (?! <Word|article|of> ) <time_letter> (?! <digits> )  # 15s
        | <plus> <stopwatch|clock>""",
    "skip_verse": "<clock> <dash> <day|pair>",
    "clock": "<clock>",
    "stopwatch": "<stopwatch>",
    "skip_code": """
        <word> <dash|joiner|slash|dot>? <digits> (?: <dash|joiner|slash|dot>? <word|digits> ){0,12}+  # A-123
        | <digits> (?: <dash>? <word> <digits> | <dash> <Word> | <joiner> )  # 12E3, 10-K
        | <hash> _? <digits>
        | <reference> <dot|colon>? _? <digits> (?: <dash> <digits> )? (?: <open> <digits|word> <close> ){0,4}
          (?: <comma>? _ (?: <link> _ )? <digits> (?= <comma> | _ <link> | $ ) ){0,9}  # Notes 3, 4 and 7
        """,
    "year": "(?<! <dash> ) <year> (?! <word> | _ <measure|scale> (?<! <about|date_filler> ) )",
    "skip_model": "(?! <about> ) <Word> _ <day|pair|house|decimal_time|zip> (?! _? <lower> )",  # Windows 10
    "Number": f"{_MINUS} {_FIGURE} {_SCALES} <Scale_letter|thousands>? (?: (?! <word> ) | (?= <measure> ) )",
}

# Holds wherever a pattern of INSIDE begins, and spares most words of a sentence all of them.
COULD_BEGIN = "<digits|vulgar|spelled|weekday|street_before|post|han> | (?! _ ) .{0,4}? <digits|sign|code> | _ <open>"
# Every pattern needs one of these tokens.
ANCHOR = "<digits|vulgar|spelled|fraction|scale|hundred|article|whole|weekday|lone_month>"
# An entity in a text of several words without digits has a word with one of these tags.
TELLING_TAGS = (
    "spelled",
    "scale",
    "fraction",
    "hundred",
    "weekday",
    "month",
    "time_unit",
    "money",
    "percent",
    "meridiem",
)

_SPOKEN = "<number|ratio|spelled|article|fraction|ordinal|scale|hundred|link|negative|dash>"
_COUNT = f"(?= {_SPOKEN}{{0,3}} <number|ratio|spelled|article|fraction|scale|hundred> ) {_SPOKEN}+"
_CALENDAR_WORD = """<digits|spelled|ordinal|ordinal_ending|fraction|scale|link|negative|month|weekday|short_weekday
    |meridiem|zone|day_part|date_filler|hour_letter|year_word|han_year|han_month|han_day|han_hour|han_minute
    |dot|comma|dash|slash|open|close>"""
_ONE_LOOSE_DATE = f"""
    (?= .* <digits|spelled|ordinal> ) (?= .* <month|weekday|meridiem|day_part|han_month> )
    (?! (?: .* <month|date> ){{2}} | (?: .* <meridiem|clock> ){{3}} | (?: .* <year> ){{2}} | .* <open> <day> <close> )
    (?= (?: <word|mark|han|day|pair|year|date|clock|day_month|decimal_time> )+ $ )
    {_CALENDAR_WORD}+ (?<! <comma> )"""
_HOUSES = "<day|pair|house|Spelled> (?: <dash> <digits> )?"

# Looser patterns, which count only if they cover a short cell. They see no spaces.
WHOLE_CELL = {
    "year": "<year>",
    "packed_date": "<packed_date>",
    "two_groups": "<two_groups>",
    "day_month": "<day_month>",
    "clock": "<clock>",
    "skip": "<homonym|article|ordinal|fraction|scale|hundred|dash|link> | <article> <ordinal> <time_unit>",
    "Number": f"""
        (?= .* <spelled|fraction|scale|hundred|negative> | <article> <ordinal> )  # three fifths
        (?! <link|ordinal> | .* <link|dash> $ | <number> <scale>? <dash> <number> )
        (?! <number> <dash>? <hundred> | <article|spelled> <time_unit> $ )  # 12 cent, one second
        {_COUNT}""",
    "Percentage": f"""
        {_COUNT} <scale_letter>? (?: <percent|percentage|percent_after> | <per> <per_hundred> | <tenths> <spelled>? )
        | {_SPOKEN}* <percent_before> {_COUNT} <scale_letter>?
        | <percent|percentage> <of> {_COUNT}""",
    "Currency": f"""
        (?: {_COUNT} (?: <of> <apostrophe>? )? <nation>* <money|money_alone|code> ){{1,3}}+ {_SPOKEN}*
        | <sign_prefix|code>? <sign> (?! .* <dash> <number>? $ | <number>{{2}} ) {_COUNT}""",
    "Duration": f"""
        (?! <year|han_number> <han_year> $ | <ordinal> | .* <han_month> )
          (?: {_COUNT} <time_unit> ){{1,6}}+ (?: <link> <article>? <fraction> | <whole> )?  # an hour and a half
        | <whole> <dash|date_filler>? <time_unit>  # all day
        | <fraction> <article>? <time_unit|time_letter>
        | <article|spelled> <time_word>
        | <number> (?= <article> ) <time_letter>  # 1 an
        """,
    "DateTime": f"""
        <Lone_month> | <year_word|season>+ <year> | {_ONE_LOOSE_DATE}
        | <day_part>? <day|pair|han_number> <han_hour> <fraction>?
        | <day> <hour_letter> <day|pair>  # 4h45
        | <day> <dash> <year> | <day> <dash|of> <day> <dash|of> <year> | <day> <dot> <day> <dot>
        | <day> <day> <year> | <year> <day> <day> | <date> <date_filler>+ <clock>
        | <han>{{2}} <han_number|money> <han_year> (?: .{{1,2}} <han_month> .{{0,3}} )?  # 康熙三年五月
        """,
    "Address": f"""
        (?= .* <street|room|box> ) .* <digits> .* <word> <word|comma|dot> <word> <comma|dot>? <zip>
        | (?! <year> ) <house> .* <word> <word|comma|dot> <Word> <comma|dot>? <zip>
        | (?= .* <post|street|zip> ) .* <box> <hash>? <digits> .*
        | (?: <room> .{{1,7}} )? {_HOUSE} <word|dot>{{1,5}} <surely_street> .{{0,16}}
        | {_HOUSE} <compass> <dot>? .{{1,4}} <street|room> .{{0,14}}
        | {_HOUSES} (?: <compass> <dot> | (?<= <house> ) (?! <measure> | (?<= <year> ) <plural> ) <compass> )
          <Word|digits> .{{0,14}}
        | {_HOUSES} (?! <time_unit|scale|ordinal_ending> ) <Word|dot|digits|ordinal_ending>{{1,5}} <Street>
          <dot|comma|Word|digits|hash|dash|ordinal_ending|of>*""",
}
