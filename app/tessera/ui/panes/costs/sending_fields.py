"""What of the manuscript is sent, and how it is divided."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tessera.language import tr
from tessera.quoting.dividing import title_of_all
from tessera.quoting.plan import Plan, Scope
from tessera.quoting.quoter import QuotedJob
from tessera.storage.jobs import Division
from tessera.storage.settings import MOST_TOKENS, SMALLEST_PART
from tessera.ui.panes.costs.plan_fields import PlanFields, token_field
from tessera.ui.widgets.fields import Choice
from tessera.ui.widgets.layouts import column, row


class SendingFields(QWidget):
    def __init__(self, fields: PlanFields) -> None:
        super().__init__()
        self.scope = Choice(
            tr("What to send"), {Scope.TICKED: tr("What is ticked"), Scope.SELECTION: tr("The selection")}
        )
        divisions = {
            Division.WHOLE: tr("in one request"),
            Division.CHAPTER: tr("chapter by chapter"),
            Division.FILE: tr("file by file"),
            Division.PART: tr("in parts that fit"),
            Division.SIZE: tr("in parts of a set size"),
        }
        self.division = Choice(tr("How to divide it"), divisions)
        self.part_size = token_field(
            tr("Tokens of text in a part, at most"), SMALLEST_PART, MOST_TOKENS, step=1000
        )
        self.split_long = QCheckBox(tr("Split those that do not fit"))
        self.skip_notes = QCheckBox(tr("Leave out comments"))
        self.skip_notes.setToolTip(tr("Front matter, comments and embedded pictures"))
        self.skip_headings = QCheckBox(tr("Leave out headings"))
        self.setLayout(
            column(
                row((self.scope, 4), (self.division, 5)),
                self.part_size,
                self.split_long,
                row((self.skip_headings, 1), (self.skip_notes, 1)),
                spacing=5,
            )
        )
        fields.tie_choice("scope", self.scope)
        fields.tie_choice("division", self.division)
        fields.tie_number("part_size", self.part_size)
        fields.tie_box("split_long", self.split_long)
        fields.tie_box("skip_notes", self.skip_notes)
        fields.tie_box("skip_headings", self.skip_headings)
        fields.showing.connect(self._show_plan)

    def show_job(self, job: QuotedJob) -> None:
        self.skip_notes.setEnabled(job.has_notes or job.quote.plan.skip_notes)

    def _show_plan(self, plan: Plan) -> None:
        self.scope.setItemText(0, title_of_all(replace(plan, scope=Scope.TICKED)))
        self.part_size.setVisible(plan.division is Division.SIZE)
        self.split_long.setVisible(plan.split_long and plan.division in (Division.CHAPTER, Division.FILE))
