"""The words that the patterns know, by tag: English, German, French, Spanish and Chinese.

Words are lower-case and have no accents. A word may have several tags.
"""

WORDS = {
    # Numbers
    "spelled": """
        zero nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        null anderthalb deux trois quatre cinq sept huit neuf dix onze douze treize quatorze quinze seize vingt vingts
        trente quarante cinquante soixante septante huitante nonante cero uno dos tres cuatro cinco seis siete ocho
        nueve diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve veinte treinta cuarenta
        cincuenta sesenta setenta ochenta noventa cien ciento quinientos quinientas""",
    "article": "a an un une una ein eine einen einem einer",
    "fraction": """
        half halves thirds quarter quarters fourths fifths sixths sevenths eighths ninths tenths hundredths thousandths
        halb halbe halbes halben viertel dreiviertel demi demie tiers quart quarts medio media tercio tercios cuarto
        cuartos quintos octavos 半""",
    "ordinal": """
        first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
        fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth hundredth thousandth premier primero
        primer segundo tercer tercero quinto sexto septimo octavo noveno decimo""",
    "ordinal_ending": "st nd rd th er",
    "scale": """
        hundred hundreds thousand million millions billion billions trillion trillions lakh lakhs crore crores dozen
        dozens bn mn mln bln tln mio mrd tsd tausend millionen milliarde milliarden billionen dutzend mille milliard
        milliards douzaine douzaines mil millon millones billon billones docena docenas""",
    "scale_letter": "k m b mm t",
    "thousands": "k",
    "homonym": "null once seize sept dos",
    "hundred": "cent",
    "link": "out and und et y con point virgule coma komma over sur sobre 又 点 點 分之 多 余 餘 几 幾",
    "negative": "minus negative moins menos 负 負",
    "about": """
        about approximately approx around nearly over under above below to up from between of than at least total
        max min maximum minimum only circa ca mean median average is are was has and or n p""",
    "reference": """
        no nr note notes item part section sections article chapter page pages table figure fig exhibit rule form
        schedule paragraph subsection exhibits pp vol volume items version ver v release build rev rfc iso ext tel
        phone fax isbn issn id 第 注""",
    "measure": """
        mm cm m km in ft yd mi nm kg g mg t lb lbs oz l ml cc kb mb gb tb hz khz mhz ghz w kw mw gw kwh mwh gwh v kv
        hp mph kph rpm px pt em bps x ha kcal db k b""",
    # Percentages
    "percent": "% ％ ‰ ٪ percent percents pct prozent prozentpunkt prozentpunkte pourcent pourcents porciento",
    "percentage": "percentage percentages pourcentage pourcentages",
    "points": "point points",
    "per": "per pour por",
    "per_hundred": "cent cien ciento",
    "percent_before": "百分之 佰分之 千分之 仟分之 万分之 萬分之",
    "percent_after": "个百分点 個百分點",
    "tenths": "成 折",
    # Money
    "sign": "$ € £ ¥ ₹ ₩ ₽ ₺ ₪ ₫ ₱ ₦ ₴ ₭ ₡ ₲ ₵ ₸ ₼ ₿ ฿ ¢ ￥ ＄ ￡ ￦",
    "sign_prefix": "us u c ca can a au hk nz nt s sg r mex mx ar cn jp cdn",
    "code": """
        usd eur gbp jpy cny cnh rmb chf cad aud nzd hkd sgd twd ntd krw inr rs idr myr thb vnd pkr brl mxn ars clp sek
        nok dkk isk pln czk huf ron bgn uah zar ngn kes egp aed sar qar ils nis btc kr zl zł kc teur meur keur musd kusd
        msek 人民币 人民幣""",
    "money": """
        dollar dollars dolar dolares euro euros cent cents centime centimes centavo centavos centimo centimos penny
        pennies pence penique peniques pound pounds pfund livres libra libras sterling yen yens yenes yuan yuans
        yuanes renminbi rupee rupees rupien roupies rupias franc francs franken franco francos peso pesos peseta
        pesetas lira lire liras ruble rubles rouble roubles rubel rublos krona kronor krone kroner kronen zloty
        zlotys forint rand reais dinar dinars dirham dirhams riyal riyals shekel shekels baht ringgit rupiah naira
        shilling shillings guilders markka satoshis bitcoin bitcoins 元 圆 圓 块钱 美元 美圆 美金 美分 欧元 歐元
        日元 日圆 円 港元 港币 港幣 英镑 英鎊 韩元 台币 台幣 新台币 澳元 加元 卢布 法郎 瑞士法郎 新加坡元""",
    "money_alone": "mark marks won real reales 块 塊 角 毛",
    "nation": """
        us canadian australian american british chinese japanese swiss french german indian mexican turkish russian
        dutch swedish norwegian danish finnish korean singapore taiwan hong kong new zealand schweizer""",
    "of": "of de d del",
    # Dates and times
    "month": """
        january february march april may june july august september october november december jan feb mar apr jun jul
        aug sep sept oct nov dec januar janner februar marz mrz mai juni juli oktober okt dezember dez janvier janv
        fevrier fevr fev mars avril avr juin juillet juil aout septembre octobre novembre decembre enero ene febrero
        marzo abril abr mayo junio julio agosto septiembre setiembre octubre noviembre diciembre dic""",
    "lone_month": "january february march april may june july august september october november december",
    "weekday": """
        monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag
        sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miercoles jueves viernes sabado
        星期一 星期二 星期三 星期四 星期五 星期六 星期日 星期天""",
    "short_weekday": "mon tue tues wed thu thur thurs fri sat sun lun mer jeu ven sam dim domingo",
    "season": "spring summer autumn fall winter fiscal fy cy calendar christmas easter ostern weihnachten pfingsten",
    "period_letter": "q h",
    "era": "bc bce ad ce",
    "meridiem": "am pm a.m. p.m. a.m p.m uhr oclock o'clock noon midnight",
    "zone": "utc gmt est edt cst cdt mst mdt pst pdt cet cest bst jst z",
    "day_part": """
        morning afternoon evening night tonight morgens vormittags mittags nachmittags abends nachts matin soir midi
        minuit manana tarde noche mediodia 上午 下午 中午 凌晨 早上 晚上 傍晚""",
    "date_filler": "the of in on at to past early am um den der im nach vor le a du dans de del el la las en t @ 的",
    "plural": "s",
    "hour_letter": "h",
    "year_word": "year jahr annee ano",
    "han_year": "年 年度",
    "han_month": "月 月份",
    "han_day": "日 号 號",
    "han_hour": "点 點 时 時",
    "han_minute": "分 秒",
    "han_quarter": "季度",
    # Durations
    "time_unit": """
        year years yr yrs month months mos week weeks wk wks weekend weekends fortnight day days night nights hour
        hours hr hrs minute minutes min mins second seconds sec secs ms milliseconds decade decades centuries jahr
        jahre jahren monat monate monaten woche wochen tag tage tagen stunde stunden std minuten sekunde sekunden
        sek ans annee annees mois semaine semaines jour jours journee nuits heure heures seconde secondes ano anos
        mes meses semana semanas dia dias noches hora horas minuto minutos segundo segundos 年 个月 個月 周 週 星期
        个星期 個星期 天 小时 小時 个小时 個小時 个钟头 分钟 分鐘 秒 秒钟 个工作日 工作日 周年""",
    "time_letter": "h s d an",
    "time_word": "viertelstunde dreiviertelstunde",
    "whole": "all full whole another few several ganze ganzen ganzer tout toute quelques todo toda otro otra entero",
    "working": "business working calendar trading consecutive",
    "to": "to bis through 至 到 ~ ～",
    # Addresses
    "street": """
        street st avenue ave av road rd boulevard blvd drive dr lane ln way court ct place pl plaza plz parkway pkwy
        pky highway hwy circle cir terrace ter trail trl square sq loop pike turnpike tpke expressway expy freeway fwy
        hgwy crt terr causeway cswy crescent alley broadway route rte gardens mews quay wharf""",
    "surely_street": "street st avenue ave rd boulevard blvd ln pkwy hwy",
    "street_before": "rue avenue boulevard chemin allee quai impasse calle avenida avda paseo carrera camino rua",
    "street_after": "str strasse weg platz gasse",
    "compass": "n s e w ne nw se sw north south east west northeast northwest southeast southwest",
    "room": "suite ste apt apartment unit floor fl room rm building bldg",
    "box": "box pob lockbox postfach drawer",
    "post": "po p o post office rr hc hcr cmr psc rural",
    "han_street": "路 街 大道 大街 巷 弄 胡同",
    "han_door": "号 號",
    # Punctuation
    "dot": ".",
    "comma": ", ，",
    "dash": "- – — − ‐ ‑ ‒ －",
    "plus": "+",
    "slash": "/",
    "colon": ": ：",
    "apostrophe": "' ’",
    "open": "( （",
    "close": ") ）",
    "open_square": "[",
    "close_square": "]",
    "hash": "# § №",
    "joiner": "_ @ \\",
}

# Number words that are built from parts, and so cannot be listed.
WORD_SHAPES = {
    "spelled": r"""
        (?:eins?|zwei|drei(?:ssig)?|vier|funf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwolf|zwan(?=zig)|hundert|tausend)
        (?:ein(?:halb|s)?|zwei|drei|vier|funf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwolf|zwan|zig|ssig|und|hundert
          |tausend)*+
        |veinti(?:uno?|dos|tres|cuatro|cinco|seis|siete|ocho|nueve)
        |(?:dos|tres|cuatro|seis|sete|ocho|nove)cient[oa]s""",
    "ordinal": r"""
        (?:ers|zwei|drit|vier|funf|sechs|sieb|ach|neun|zehn)te[rn]?
        |(?:un|deux|trois|quatr|cinqu|six|sept|huit|neuv|dix|vingt|cent|mill)iemes?
        |.{7,}+(?:(?<=esim[oa]|[aen]avos)|(?<=esim[oa]s)|(?<=[aen]avo))""",
    "street_after": r".{6,}+(?:(?<=str|weg)|(?<=platz|gasse|allee|gatan)|(?<=straat)|(?<=strasse))",
}

HAN_DIGITS = "零〇一二两兩倆俩三四五六七八九十廿壹贰貳叁參肆伍陆陸柒捌玖拾"
HAN_SCALES = "百佰千仟万萬亿億兆"


def word_set(words: str) -> frozenset[str]:
    """The words that white space divides."""
    return frozenset(words.split())
