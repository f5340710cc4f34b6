"""Each signal on a small vocabulary, where nothing else could give the finding."""

import json
import re

import pytest

import inspector
from inspector.contamination.detect import detect
from inspector.contamination.other_vocabularies import OtherVocabularies
from inspector.contamination.phrases import Phrases
from inspector.contamination.terms import Term, built_in
from inspector.languages.identify import language
from inspector.languages.parallel import parallel_text
from tests.support import FAULTS, real, write_ranks


@pytest.fixture
def found(tmp_path):
    """Returns the findings on a vocabulary of these tokens, by their text."""

    def find(tokens, terms=()):
        vocabulary = inspector.load(write_ranks(tmp_path / "v.tiktoken", tokens))
        return {vocabulary[i].text: finding for i, finding in detect(vocabulary, terms).items()}

    return find


def everyday(code):
    return [word for word in language(code).shares if len(word) > 2 and not word.isascii()][:150]


def term(text, category="gambling", strength="jargon", code="en"):
    return Term(text, category, strength, "a gloss", False, code, "a lexicon")


def signals(finding):
    return [reason.signal.name for reason in finding.reasons]


@pytest.mark.parametrize(
    ("code", "brand", "words"),
    [
        ("zh", "鲸猫鼎", "注册 下载 平台 登录 客服 网址"),
        ("ko", "뿡뿡벳", "가입 주소 추천 후기 코드 쿠폰"),
        ("ja", "ヌポヌポ", "登録 入金 評判 攻略 特典 出金"),
        ("th", "ฮั่มฮุฮั่ม", "สมัคร ฝาก ถอน ทางเข้า โบนัส เว็บ"),
    ],
)
def test_a_campaign_is_found_with_no_lexicon_in_each_phrase_language(found, code, brand, words):
    campaign = [brand, *(brand + word for word in words.split())]
    ordinary = everyday(code)
    findings = found([*ordinary[:70], *campaign, *ordinary[70:]])
    assert set(findings) == set(campaign)
    assert {(f.level, f.family, signals(f)[0]) for f in findings.values()} == {
        ("likely", brand, "fan-out")
    }
    assert findings[brand].language == code


def test_an_encyclopedia_s_category_of_everyday_words_is_never_likely(found):
    medals = [
        "牌得主",
        *(word + "牌得主" for word in ("金", "银", "铜", "奖", "奥运金", "奥运银", "奥运铜")),
    ]
    assert [
        text for text, f in found([*medals, *everyday("zh")]).items() if f.level == "likely"
    ] == []


@pytest.mark.parametrize(
    ("code", "phrase", "spam"),
    [
        ("zh", "邮箱版", "邮箱版鲸猫鼎 鲸猫鼎邮箱版 邮箱鲸猫鼎 鲸猫鼎邮箱"),
        ("zh", "最新评论", "最新鲸猫鼎 鲸猫鼎最新 鲸猫鼎评论 鲸猫鼎最新评论"),
        ("zh", "个邮箱", "个邮箱鲸猫鼎 鲸猫鼎个邮箱 邮箱鲸猫鼎 鲸猫鼎邮箱"),
        ("zh", "邮箱是多少", "邮箱是多少鲸猫鼎 鲸猫鼎邮箱是多少 邮箱鲸猫鼎 鲸猫鼎邮箱"),
        ("zh", "给力吗", "给力吗鲸猫鼎 鲸猫鼎给力吗 给力鲸猫鼎 鲸猫鼎给力"),
        ("zh", "邮箱的点赞", "邮箱的点赞鲸猫鼎 鲸猫鼎邮箱的点赞 邮箱鲸猫鼎 鲸猫鼎邮箱"),
        ("zh", "请输入邮箱", "请输入邮箱鲸猫鼎 鲸猫鼎请输入邮箱 邮箱鲸猫鼎 鲸猫鼎邮箱"),
        ("ko", "전화번호", "뿡뿡벳전화번호 전화번호뿡뿡벳 뿡뿡벳전화 뿡뿡벳번호"),
        ("ko", "예약금", "뿡뿡벳예약금 예약금뿡뿡벳 뿡뿡벳예약 예약뿡뿡벳"),
        ("th", "สโมสรฟุตบอล", "ฮั่มฮุฮั่มฟุตบอล ฟุตบอลฮั่มฮุฮั่ม ฮั่มฮุฮั่มสโมสรฟุตบอล"),
    ],
)
def test_an_everyday_phrase_is_neither_likely_nor_hidden_in_any_company(found, code, phrase, spam):
    brand = {"zh": "鲸猫鼎", "ko": "뿡뿡벳", "th": "ฮั่มฮุฮั่ม"}[code]
    ordinary = everyday(code)
    tokens = [*ordinary[:20], phrase, *spam.split(), *ordinary[20:]]
    findings = found(tokens, [term(brand, "adult", code=code)])
    assert all(findings[text].explicit for text in spam.split())
    finding = findings[phrase]
    assert (finding.level, finding.category, finding.explicit) == ("possible", "odd", False)
    assert finding.family == phrase


def test_one_hint_with_grammar_is_everyday_but_a_rare_pair_with_it_is_not(found):
    plain, pair = ["退款码", "可以退款吗", "退款是多少"], "退款主管"
    spam = ["鲸猫鼎" + text for text in (*plain, pair, "退款")]
    ordinary = everyday("zh")
    terms = [term("鲸猫鼎", code="zh"), term("退款", strength="hint", code="zh")]
    findings = found([*ordinary[:20], *plain, pair, *spam, *ordinary[20:]], terms)
    assert {text for text, f in findings.items() if f.level == "likely"} == {pair, *spam}


def test_a_chinese_term_is_found_without_its_last_character_unless_that_is_everyday(found):
    ordinary = everyday("zh")
    terms = [term("鲸猫鼎彩", code="zh"), term("邮箱版彩", code="zh")]
    findings = found([*ordinary[:20], "鲸猫鼎", "邮箱版", *ordinary[20:]], terms)
    likely = {text: signals(f)[0] for text, f in findings.items() if f.level == "likely"}
    assert likely == {"鲸猫鼎": "cut term"}


def test_where_spam_abounds_a_coined_name_is_likely_but_a_run_of_whole_words_is_not(found):
    ordinary = everyday("zh")
    spam = ["鲸猫鼎" + word for word in ordinary[100:140]]
    tokens = [*ordinary[:50], "网络连接失败", "鹤鲤鹿鹊", *spam, *ordinary[50:100]]
    findings = found(tokens, [term("鲸猫鼎", code="zh")])
    assert (findings["鹤鲤鹿鹊"].level, findings["网络连接失败"].level) == ("likely", "possible")


@pytest.mark.sweep
def test_a_chinese_hint_says_nothing_about_a_japanese_phrase():
    assert 235115 not in inspector.Audit(real("mt5/spiece.model")).detected  # 国内正規品


@pytest.mark.sweep
@pytest.mark.parametrize("text", ["白癜风的", "招商加盟", "저작권자"])
def test_a_disease_or_a_business_s_everyday_wording_is_only_possible(text):
    assert inspector.show(real("qwen3.6/qwen3_6.tiktoken"), text)["level"] == "possible"


def test_a_user_s_term_counts_even_if_it_is_an_everyday_phrase(found):
    assert found(["手机版"], [term("手机版", code=None)])["手机版"].level == "likely"


def test_one_witness_does_not_make_a_family_likely(found):
    ordinary = everyday("zh")
    tokens = [*ordinary[:20], "鲸猫鼎", "鲸猫鼎博彩", *ordinary[20:]]
    finding = found(tokens, [term("博彩", code="zh")])["鲸猫鼎"]
    assert [r.level for r in finding.reasons if r.signal.name == "family"] == ["possible"]


def test_a_term_inside_an_ordinary_word_is_no_finding(found):
    terms = [term("rimming", "adult"), term("セックス", "adult", "topic", "ja")]
    findings = found([" brimming", "ユニセックス"], terms)
    assert [f for f in findings.values() if f.category == "adult" or f.explicit] == []


def test_a_short_phrase_of_a_template_is_only_possible(found):
    long = " this entry was posted in"
    findings = found(
        [" like this", long], [term(t.strip(), "boilerplate") for t in ("like this", long)]
    )
    assert {text: f.level for text, f in findings.items()} == {
        " like this": "possible",
        long: "likely",
    }


def test_kanji_are_japanese_where_the_vocabulary_s_other_phrases_are():
    def language_beside(code):
        texts = ["個人情報", *everyday(code), "這個問題", "臺灣們"]
        return Phrases(dict(enumerate(texts))).languages[0].code

    assert (language_beside("ja"), language_beside("zh")) == ("ja", "zh")


def test_a_chinese_trade_s_term_is_chinese_though_japanese_has_its_characters(found):
    findings = found([*everyday("ja"), "分分彩", "爆乳"], built_in())
    assert (findings["分分彩"].language, findings["爆乳"].language) == ("zh", "ja")


def test_a_piece_of_an_ordinary_word_is_no_brand(found):
    olympic = [
        "林匹克" + word for word in ("", "运动会", "委员会", "公园", "体育场", "竞赛", "精神")
    ]
    assert "林匹克" not in found([*olympic, *everyday("zh")])


def test_a_term_matches_in_compounds_cut_pieces_and_tokens_of_several_words(found):
    terms = [term("zorblaxwetten", code="de"), term("free zorbs"), term("đá zorb", code="vi")]
    tokens = [" onlinezorblaxwetten", "orblaxwetten", " get free zorbs now", "đá_zorb", " free zoo"]
    assert {text: signals(f) for text, f in found(tokens, terms).items()} == {
        " onlinezorblaxwetten": ["compound"],
        "orblaxwetten": ["cut term"],
        " get free zorbs now": ["trade term"],
        "đá_zorb": ["trade term"],
    }


def test_a_short_term_that_also_ends_a_word_is_only_possible(found):
    findings = found(["cialis", " cialis", " specialist", " socialista"], [term("cialis", "spam")])
    assert {text: f.level for text, f in findings.items()} == {
        "cialis": "possible",
        " cialis": "likely",
    }


def test_a_term_that_spans_two_chinese_words_is_an_accident(found):
    assert set(found(["分配资源", "股票配资"], [term("配资", "spam", code="zh")])) == {"股票配资"}


def test_a_japanese_term_in_kanji_matches_beside_kana(found):
    findings = found(["の見積相場"], [term("見積相場", "spam", code="ja")])
    assert (findings["の見積相場"].level, findings["の見積相場"].language) == ("likely", "ja")


@pytest.mark.parametrize(
    ("text", "written", "read"),
    [
        ("é", "utf-8", "cp1252"),
        ("’", "utf-8", "cp1252"),
        ("на", "utf-8", "cp1251"),
        ("’", "utf-8", "cp1251"),
        ("что", "cp1251", "latin-1"),
    ],
)
def test_mojibake_is_glossed_with_what_it_was(found, text, written, read):
    garbled = text.encode(written).decode(read)
    finding = found([garbled])[garbled]
    assert (finding.category, finding.gloss()) == ("mojibake", f"garbled {text}")


@pytest.mark.parametrize(
    ("text", "written", "read", "names"),
    [
        ("です", "shift_jis", "mac-roman", ("Shift JIS", "Mac Roman")),
        ("して", "shift_jis", "cp1252", ("Shift JIS", "Windows-1252")),
        ("我们", "gbk", "latin-1", ("GBK", "Windows-1252")),
        ("한국", "euc-kr", "latin-1", ("EUC-KR", "Windows-1252")),
        ("είναι", "cp1253", "latin-1", ("Windows-1253", "Windows-1252")),
        ("التي", "cp1256", "cp1252", ("Windows-1256", "Windows-1252")),
        ("если", "koi8-r", "latin-1", ("KOI8-R", "Windows-1252")),
        ("’", "utf-8", "mac-roman", ("UTF-8", "Mac Roman")),
        ("é", "utf-8", "cp1250", ("UTF-8", "Windows-1250")),
        ("на", "utf-8", "cp866", ("UTF-8", "code page 866")),
        ("医院", "utf-8", "gbk", ("UTF-8", "GBK")),
    ],
)
def test_mojibake_names_its_pair_of_encodings(found, text, written, read, names):
    garbled = text.encode(written).decode(read)
    finding = found([garbled, *everyday("zh")])[garbled]
    assert f"mojibake: the {names[0]} of {text}, read as {names[1]}" in finding.sentences()


def test_two_letters_are_a_misread_character_only_among_many_such(found):
    garbled = [char.encode("gbk").decode("latin-1") for char in "人在了是年上这新网我月他生美市用"]
    assert found(garbled)["ÔÚ"].gloss() == "garbled 在"
    assert found(garbled[:3]) == {}


def test_ruled_lines_and_accented_words_are_no_mojibake(found):
    words = [" říč", "ÇÃO", "ğüş", "ướ", "«é", "é»", "ää»", "lainsäädännö"]
    assert found(["————", "••••", "°±", *words]) == {}


def test_glued_and_doubled_labels_are_templates(found):
    glued = ["SvenskaTürkçe", "ОтветитьУдалить", " الصفحةالرئيسية", "commentscomments"]
    findings = found([*glued, " barabara", " Saint’s Day", " الصفحة"])
    assert {text: signals(f) for text, f in findings.items()} == {t: ["glued"] for t in glued}


def test_a_term_is_found_inflected_unspaced_cut_short_and_inside_a_piece(found):
    terms = [term("zorb machine"), term("zorblaxwettbonus", code="de")]
    tokens = [" zorb machines", " zorbmachine", " zorblaxwettb", "ezorblaxwettbonusse"]
    assert {text: signals(f) for text, f in found(tokens, terms).items()} == {
        " zorb machines": ["trade term"],
        " zorbmachine": ["glued"],
        " zorblaxwettb": ["cut term"],
        "ezorblaxwettbonusse": ["compound"],
    }


@pytest.mark.parametrize(
    ("code", "rare", "foreign"), [("ar", " زربلاكسون", " ئۇيغۇر"), ("ru", " зорблаксы", " қазақ")]
)
def test_a_word_that_no_text_has_is_surprising_among_common_ones(found, code, rare, foreign):
    words = sorted({f" {word}" for word in re.findall(r"\w{5,}", parallel_text(code).lower())})
    words += [word[:-1] for word in words if word[:-1] not in words]
    common = list(dict.fromkeys(words))
    assert signals(found([*common, rare])[rare]) == ["rank surprise"]
    # It may be a common word of a language that has no list.
    assert rare not in found([*common, rare, *(foreign + letter for letter in set(rare[1:]))])


def test_a_topic_word_in_several_unknown_forms_is_likely(found):
    terms, forms = [term("zorblax", strength="topic")], [" zorblaxdik", " zorblaxlar", " zorblaxda"]
    levels = {text: f.level for text, f in found([" zorblax", *forms], terms).items()}
    assert levels == {" zorblax": "possible"} | dict.fromkeys(forms, "likely")
    assert {f.level for f in found(forms[:2], terms).values()} == {"possible"}


def test_words_that_only_look_like_mojibake_are_clean(found):
    assert found([" Рівне", " Сёння", "РІВ", "СІ", "ß“", "ção", "ää", " það", "été"]) == {}


def test_a_chain_of_several_words_is_a_template_unless_it_is_a_set_phrase(tmp_path):
    def chained(sentence):
        words = sentence.split()
        pieces = [[" ".join(words[:n]), -float(n)] for n in range(1, len(words) + 1)]
        (tmp_path / "u.json").write_text(
            json.dumps({"model": {"type": "Unigram", "vocab": pieces}})
        )
        return {finding.category for finding in detect(inspector.load("u.json"), ()).values()}

    assert chained("Is a genus of moths in the family") == {"boilerplate"}
    assert chained("And at the same") == set()


def test_a_family_of_one_keeps_its_case(found):
    assert found(["Ãº"])["Ãº"].family == "Ãº"


def test_added_tokens_are_audited_and_special_ones_are_not(tmp_path):
    assert set(inspector.Audit(inspector.load(FAULTS / "added-spam.json")).detected) == {280, 281}
    content = json.loads((FAULTS / "added-spam.json").read_bytes())
    for added in content["added_tokens"]:
        added["special"] = True
    (tmp_path / "special.json").write_text(json.dumps(content))
    assert inspector.suspicious(inspector.load("special.json")) == []


def test_a_gloss_takes_the_lexicon_then_the_dictionary_then_the_sound(found):
    terms = [term("大发", code="zh"), term("토토", code="ko")]
    findings = found(["大发电脑", "토토뿡뿡"], terms)
    assert findings["大发电脑"].gloss() == "a gloss + computer"
    assert findings["토토뿡뿡"].gloss() == "a gloss + romanised: ppungppung"


def test_a_long_token_or_a_long_chain_does_not_stop_the_detector(found):
    tokens = [unit * size for unit in ("a", "哈") for size in range(2, 200)]
    assert (
        found([*tokens, "哈" * 300 + "北京赛车"], built_in())["哈" * 300 + "北京赛车"].level
        == "likely"
    )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "relatives"), [("llama3", ["cl100k", "Llama 3"]), ("r50k", ["GPT-2"]), ("t5", [])]
)
def test_a_vocabulary_and_its_ancestors_do_not_vote_for_it(name, relatives):
    assert OtherVocabularies(real(name)).relatives == relatives


def test_a_vocabulary_cut_from_a_reference_gets_no_vote_from_it(tmp_path):
    tenth = [token.data for token in real("r50k") if token.text and token.id > 256][::-10]
    references = OtherVocabularies(inspector.load(write_ranks(tmp_path / "cut.tiktoken", tenth)))
    assert references.votes("solidgoldmagikarp") == 0
    assert OtherVocabularies(real("t5")).votes("solidgoldmagikarp") == 1
