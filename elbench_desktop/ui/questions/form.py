"""One question, to edit. Each control changes only its own field."""

from string import ascii_uppercase as LETTERS

from msgspec.structs import replace
from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from elbench_desktop.core.inventory import Question
from elbench_desktop.core.language import tr
from elbench_desktop.ui.controls import drop_down, form, guard_from_wheel, text_area
from elbench_desktop.ui.questions.options import Options
from elbench_desktop.ui.questions.words import kinds

BLANK = Question(id="", question="", type="choice")
_WITH_OPTIONS = ("choice", "multi_choice")


class _Tolerance(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return self.locale().toString(
            value, "f", QLocale.FloatingPointPrecisionOption.FloatingPointShortest
        )


class QuestionForm(QWidget):
    edited = Signal(object, str)  # the question, and the name of what was changed

    def __init__(self) -> None:
        super().__init__()
        self._question, self._loading = BLANK, False
        self._kind = drop_down()
        self._kind.activated.connect(lambda: self._change_kind(self._kind.currentData()))
        self.text, self._answer, self._notes = text_area(4), text_area(3), text_area(3)
        self._options, self._topic, self._tolerance = Options(), QLineEdit(), _Tolerance()
        self._tolerance.setDecimals(12)
        self._tolerance.setMaximum(1e12)
        self._tolerance.setPrefix("± ")
        guard_from_wheel(self._tolerance)
        self._notes.setPlaceholderText(tr("What the judge should look for"))
        self.text.textChanged.connect(lambda: self._set(question=self.text.toPlainText()))
        self._notes.textChanged.connect(lambda: self._set(rubric=self._notes.toPlainText()))
        self._answer.textChanged.connect(self._change_answer)
        self._topic.textEdited.connect(lambda text: self._set(topic=text))
        self._tolerance.valueChanged.connect(lambda value: self._set(tolerance=value))
        self._options.edited.connect(lambda texts, key: self._set(choices=texts, answer=key))
        self._layout = form(
            (tr("Kind"), self._kind),
            (tr("Question"), self.text),
            (tr("Options"), self._options),
            (tr("Right answer"), self._answer),
            (tr("Allowed error"), self._tolerance),
            (tr("Marking notes"), self._notes),
            (tr("Topic"), self._topic),
        )
        self._layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.DontWrapRows)
        self.setLayout(self._layout)

    def load(self, question: Question) -> None:
        self._question, self._loading = question, True
        kind, answer = question.type, question.answer or ""
        self._kind.clear()
        for name, title in kinds().items():
            if name != "ifeval" or kind == name:  # its rules are written in a file
                self._kind.addItem(title, name)
        self._kind.setCurrentIndex(self._kind.findData(kind))
        self.text.setPlainText(question.question)
        written = answer if isinstance(answer, str) else "\n".join(answer)
        self._options.load(question.choices[: len(LETTERS)], written, kind == "multi_choice")
        self._answer.setPlainText(written)
        advice = {"short_text": tr("One accepted answer on each line"), "open": tr("Optional")}
        self._answer.setPlaceholderText(advice.get(kind, ""))
        self._tolerance.setValue(question.tolerance)
        self._notes.setPlainText(question.rubric)
        self._topic.setText(question.topic)
        self._layout.setRowVisible(self._options, kind in _WITH_OPTIONS)
        self._layout.setRowVisible(self._answer, kind not in (*_WITH_OPTIONS, "ifeval"))
        self._layout.setRowVisible(self._tolerance, kind == "math")
        self._layout.setRowVisible(self._notes, kind == "open")
        self._loading = False

    def _change_kind(self, kind: str) -> None:
        old = self._question
        if kind == old.type:
            return
        # A letter is no written answer, and the other way round.
        same_key = (kind in _WITH_OPTIONS) == (old.type in _WITH_OPTIONS)
        answer = next(iter(old.answer), None) if isinstance(old.answer, tuple) else old.answer
        choices = old.choices if same_key else ()
        self._set(type=kind, choices=choices, answer=answer if same_key else None, tolerance=0)
        self.load(self._question)

    def _change_answer(self) -> None:
        text = self._answer.toPlainText()
        several = self._question.type == "short_text" and "\n" in text
        self._set(answer=tuple(filter(str.strip, text.split("\n"))) if several else text or None)

    def _set(self, **fields: object) -> None:
        if not self._loading:
            self._question = replace(self._question, **fields)
            self.edited.emit(self._question, " ".join(fields))
