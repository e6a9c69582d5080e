"""Questions written out as learning platforms export them."""

import io
import zipfile
from decimal import Decimal
from html import escape

from elbench_desktop.core.inventory import Question


def _html(text):
    return escape(f"<p>{escape(text)}</p>")


def _options(q):
    return [(chr(65 + n), text, chr(65 + n) in q.answer) for n, text in enumerate(q.choices)]


def _accepted(q):
    return [q.answer] if isinstance(q.answer, str) else q.answer


def moodle_item(q: Question):
    kind = {"math": "numerical", "short_text": "shortanswer", "open": "essay"}.get(q.type)
    if q.choices:
        rest = f"<single>{str(q.type == 'choice').lower()}</single>" + "".join(
            f'<answer fraction="{100 / len(q.answer) if right else -25:.5f}" format="html">'
            f"<text>{_html(text)}</text><feedback><text>Look again</text></feedback></answer>"
            for _, text, right in _options(q)
        )
    else:
        rest = "".join(
            f'<answer fraction="100"><text>{escape(answer)}</text>'
            f"<tolerance>{q.tolerance}</tolerance></answer>"
            for answer in _accepted(q) or ()
        )
    return (
        f'<question type="{kind or "multichoice"}"><name><text>Q</text></name>'
        f'<questiontext format="html"><text>{_html(q.question)}</text></questiontext>'
        f"<defaultgrade>1</defaultgrade><penalty>0</penalty>{rest}</question>"
    )


def moodle(questions, topic):
    category = f"<category><text>$course$/top/{topic}</text></category>"
    items = "".join(map(moodle_item, questions))
    return f'<quiz><question type="category">{category}</question>{items}</quiz>'.encode()


def _material(text):
    return f'<material><mattext texttype="text/html">{_html(text)}</mattext></material>'


def qti1_item(q: Question):
    box = "Decimal" if q.type == "math" else "String"
    response = (
        f'<response_str><render_fib fibtype="{box}"><response_label/></render_fib></response_str>'
    )
    if q.choices:
        labels = "".join(
            f'<response_label ident="o{name}">{_material(text)}</response_label>'
            for name, text, _ in _options(q)
        )
        count = "Single" if q.type == "choice" else "Multiple"
        response = (
            f'<response_lid rcardinality="{count}">'
            f"<render_choice>{labels}</render_choice></response_lid>"
        )
        test = "".join(
            f"<varequal>o{name}</varequal>" if right else f"<not><varequal>o{name}</varequal></not>"
            for name, _, right in _options(q)
            if right or count == "Multiple"
        )
    elif q.type == "math":
        value, margin = Decimal(q.answer), Decimal(str(q.tolerance))
        test = (
            f"<or><varequal>{value}</varequal><and><vargte>{value - margin}</vargte>"
            f"<varlte>{value + margin}</varlte></and></or>"
        )
    else:
        test = (
            "".join(f"<varequal>{escape(a)}</varequal>" for a in _accepted(q) or ()) or "<other/>"
        )
    return (
        f"<item><presentation>{_material(q.question)}{response}</presentation><resprocessing>"
        f"<respcondition><conditionvar>{test}</conditionvar><setvar>100</setvar></respcondition>"
        "</resprocessing></item>"
    )


def qti1(questions, topic):
    return (
        f'<questestinterop xmlns="urn:qti"><assessment title="{topic}"><section>'
        f"{''.join(map(qti1_item, questions))}</section></assessment></questestinterop>"
    ).encode()


def qti2_item(q: Question):
    kind = "extendedText" if q.type == "open" else "choice" if q.choices else "textEntry"
    values = list(q.answer) if q.choices else _accepted(q) or ()
    options = "".join(
        f'<simpleChoice identifier="{name}">{escape(text)}</simpleChoice>'
        for name, text, _ in _options(q)
    )
    equal = f'<equal toleranceMode="absolute" tolerance="{q.tolerance}"/>'
    return (
        '<assessmentItem xmlns="urn:qti"><responseDeclaration identifier="R" '
        f'cardinality="{"multiple" if q.type == "multi_choice" else "single"}" '
        f'baseType="{"float" if q.type == "math" else "string"}"><correctResponse>'
        f"{''.join(f'<value>{escape(value)}</value>' for value in values)}</correctResponse>"
        f"</responseDeclaration><itemBody><p>{escape(q.question)}</p>"
        f'<{kind}Interaction responseIdentifier="R">{options}</{kind}Interaction></itemBody>'
        f"<responseProcessing>{equal if q.type == 'math' else ''}</responseProcessing>"
        "</assessmentItem>"
    )


def qti2(questions, topic):
    items = {f"items/{n}.xml": qti2_item(q) for n, q in enumerate(questions)}
    links = "".join(f'<assessmentItemRef href="{name}"/>' for name in items)
    test = (
        f'<assessmentTest><assessmentSection title="{topic}">{links}'
        "</assessmentSection></assessmentTest>"
    )
    manifest = '<manifest><resource type="imsqti_test_xmlv2p1" href="test.xml"/></manifest>'
    return zipped({"imsmanifest.xml": manifest, "test.xml": test, **items})


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
