"""Finds Chinese firms, places and people, by the endings, surnames and place names that mark them."""

import re
from collections.abc import Iterator, Sequence

from tuml.attributes.columns import Column, Entity, Memo, merge
from tuml.attributes.lexicon import word_set

_PLACES = word_set("""
    北京 天津 上海 重庆 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州
    云南 陕西 甘肃 青海 台湾 内蒙古 广西 西藏 宁夏 新疆 香港 澳门 广州 深圳 杭州 南京 武汉 成都 西安 苏州 青岛 大连
    厦门 宁波 沈阳 长沙 郑州 济南 哈尔滨 长春 福州 合肥 昆明 南昌 南宁 贵阳 太原 石家庄 兰州 西宁 银川 海口 拉萨
    乌鲁木齐 呼和浩特 无锡 佛山 东莞 珠海 温州 常州 台北 高雄 华东 华南 华北 华中 中国 中國 台灣 美国 美國 英国
    英國 法国 法國 德国 德國 日本 韩国 韓國 朝鲜 俄罗斯 印度 印度尼西亚 新加坡 马来西亚 泰国 越南 菲律宾 巴基斯坦
    澳大利亚 新西兰 加拿大 墨西哥 巴西 阿根廷 智利 意大利 西班牙 葡萄牙 荷兰 比利时 瑞士 瑞典 挪威 丹麦 芬兰 波兰
    奥地利 希腊 爱尔兰 乌克兰 土耳其 伊朗 以色列 沙特阿拉伯 埃及 南非 亚洲 欧洲 非洲 北美洲 南美洲 大洋洲 东京 首尔
    纽约 伦敦 巴黎 柏林 莫斯科 悉尼 华盛顿 洛杉矶 旧金山""")
_SURNAMES = frozenset(
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任"
    "沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢"
    "安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻"
)
_DOUBLE_SURNAMES = ("欧阳", "司马", "上官", "诸葛", "司徒", "皇甫", "东方", "慕容")
# Last characters of everyday words that begin as a surname does: 金额, 方法, 高度.
_NOT_IN_GIVEN_NAMES = frozenset(
    "额法式度率费量数类号期件料品价值税款表的级部室区市县省务理位项目计别型案围序间油业色机器员人"
)

_HAN = r"[^\x00-\u33ff\ua000-\U0010ffff]"
_has_han = re.compile(_HAN).search
# Phrases end at punctuation and at the small words that stand before a name in a sentence.
_PHRASES = re.compile(
    rf"(?:(?![由与與及是在为為的了对向从被将])(?!位于|属于|生于|来自){_HAN}|[(（]{_HAN}{{2,4}}[)）](?={_HAN}))++"
)
_ONLY_A_NAME = re.compile(r"[^\s\d，,、；;：:。由与與是在的于及]{4,30}").fullmatch
_FIRM = re.compile(
    r"""(?!.{0,24}(?:关于|通过|召开|会议|我们))
    (?!.{0,8}(?:[本该該子母各]|上市|其他|所有|关联|控股股东|联营|合营|中央)(?:公司|集团|银行))
    (?!(?:有限|股份|责任|商业|国有|证券|保险|基金|普通|重点|合计){1,3}(?:公司|银行|大学|集团))
    .{2,30}(?:公司|集团|集團|银行|銀行|大学|大學|学院|學院|中学|研究院|研究所|协会|基金会|事务所|交易所|出版社|管理局|人民政府)
    (?:.{0,6}[分支]行)?(?=$|[和等]|签|收购|持有|成立|提供|合作|担任)""",
    re.VERBOSE,
).match
_DIVISION = re.compile(r"(?:.{2,3}?(?:省|市|县|縣|区|區|镇|鎮|乡|村)|.{2,8}自治[区州县]){1,4}$").match
_COMMON_DIVISION = re.compile(
    "[上城超股楼退全本各该外跨]市|[地社小园校景厂库城市郊山分]区|[城乡]镇|[城下]乡|[农新]村|[节全本各外]省|^个|^(?:开发|高新|工业|保护)区"
).search
_TITLED = re.compile(r"(.{2,3})(?:先生|女士|教授|博士)").search
_NAMES_PEOPLE = re.compile(
    r"姓\s?名|作者|[责系表定办请核制编持行始言]人$|法人|代表$|董事|监事|经理$|导演|主演|教师|老师|导师|主席|[校院市]长|股东|球员|(?i:name)"
).search
_SHARE_OF_NAMES = 0.8  # of a column's distinct texts, for it to be one of people without a header that says so


def find_chinese_names(column: Column, earlier: Sequence[Sequence[Entity]]) -> list[Sequence[Entity]]:
    """A column's entities so far, with the Chinese names added."""
    found = list(earlier)
    joined = "".join(column.texts)
    if joined.isascii() or not _has_han(joined):
        return found
    read = [_names[text] for text in column.texts]
    distinct = dict(zip(column.texts, read, strict=True))
    likely = sum(any(kind.lower() == "person" for _, _, kind in names) for names in distinct.values())
    of_people = _NAMES_PEOPLE(column.header) or likely >= max(3, _SHARE_OF_NAMES * len(distinct))
    for index, names in enumerate(read):
        if names:
            people = of_people or _NAMES_PEOPLE(column.labels[index])
            kept = [(begin, end, kind.title()) for begin, end, kind in names if people or kind != "person"]
            found[index] = merge(found[index], kept)
    return found


def _read_names(text: str) -> Iterator[Entity]:
    """The kind "person" marks what is a name only where the header or the column says so."""
    if len(text) == 3 and text[1] == " " and _is_like_a_name(text[::2]):  # padded to the width of three characters
        yield 0, 3, "person"
        return
    if _ONLY_A_NAME(text) and (firm := _FIRM(text)) and firm.end() == len(text):
        yield 0, len(text), "Organization"
        return
    for match in _PHRASES.finditer(text):
        begin, phrase = match.start(), match[0]
        if text[begin - 1 : begin + 1] in ("位于", "属于", "生于", "来自"):
            begin, phrase = begin + 1, phrase[1:]
        if firm := _FIRM(phrase):
            yield begin, begin + firm.end(), "Organization"
        elif _is_place(phrase):
            yield begin, match.end(), "Location"
        elif _PLACES.issuperset(places := phrase.split("和")):
            for place in places:
                yield begin, begin + len(place), "Location"
                begin += len(place) + 1
        elif (titled := _TITLED(phrase)) and (name := next(filter(_is_like_a_name, (titled[1], titled[1][1:])), "")):
            yield begin + titled.end(1) - len(name), begin + titled.end(1), "Person"
        elif _is_like_a_name(phrase):
            yield begin, match.end(), "person"


def _is_place(phrase: str) -> bool:
    if phrase.removesuffix("地区") in _PLACES:
        return True
    if len(phrase) > 24 or not _DIVISION(phrase):
        return False
    return (phrase[:2] in _PLACES and len(phrase) > 5) or not _COMMON_DIVISION(phrase)


def _is_like_a_name(phrase: str) -> bool:
    if phrase.startswith(_DOUBLE_SURNAMES):
        return len(phrase) in (3, 4)
    return len(phrase) in (2, 3) and phrase[0] in _SURNAMES and phrase[-1] not in _NOT_IN_GIVEN_NAMES


_names = Memo(lambda text: tuple(_read_names(text)))
