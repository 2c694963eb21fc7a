"""Someone who does anything in the window, and rarely waits for it to finish."""

import random
import time

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QMenu, QMessageBox, QTabBar

from tessera.documents.recovery import read_recovery_file
from tessera.documents.structure.sections import SectionKind
from tessera.indexing.folds import FOLD, FOLD_MARK
from tessera.indexing.positions import edit_between
from tessera.storage.jobs import Division
from tessera.storage.settings import ReplyKind
from tessera.tokenizing.counters import count

TOKENIZERS = ["o200k_base", "gpt2", "cl100k_base", "qwen3", "bytes", "mistral-v3", "words"]
MODELS = ["gpt-4", "gpt-4o", "gpt-6.2-sol", "claude-sonnet-5"]
PHRASES = [
    "whale",
    " the ",
    "😀",
    "👩\u200d🔬",
    "\n\n",
    "猫。",
    "שלום",
    "<|endoftext|>",
    "\nChapter 7\n",
    "é",
]
MOVES = ["Left", "Right", "Up", "Down", "Home", "End", "PgUp", "PgDown", "Ctrl+Home", "Ctrl+End", "Ctrl+Left"]
DELETIONS = ["Backspace", "Delete", "Ctrl+Backspace", "Ctrl+Delete", "Ctrl+K"]
SWITCHES = ["side", "outline", "strip", "highlight", "whiteSpace", "allowSpecial", "zoomIn", "zoomOut"]
SWITCHES += ["write", "explore", "focusMode", "tilesMarks", "quietMarks", "costlyMarks"]
# These open a modal dialog or write files, and have tests of their own.
UNCLICKED = ("…", "Save")


class RandomUser:
    """Each `do_` method is an action. Those that know what must come of it check that on the spot."""

    def __init__(self, app, seed, folder, book):
        self.app = app
        self.random = random.Random(seed)
        self.folder = folder
        self.book = book
        self.files = {
            folder / "book.txt": book,
            folder / "one line.txt": " 😀".join(book[:60_000].split("\n")),
            folder / "short.md": "---\ntitle: x\n---\n# One\n\nHi 😀 there <!-- hm -->\n\n# Two\n\nwhale",
        }
        for path, text in self.files.items():
            path.write_bytes(text.encode())
        # For a document that is loading: the whole text that it had before.
        self._text_before_loading = {}
        self._actions = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        self._answers = random.Random(seed)
        self._answering = QTimer(app.window, interval=15)
        self._answering.timeout.connect(self._answer_any_question)
        self._answering.start()

    @property
    def documents(self):
        return self.app.window.area.tabs.documents()

    def burst(self):
        for action in self.random.choices(self._actions, k=self.random.randint(4, 16)):
            if self.app.window.modes.in_lessons and action != self.do_lesson:
                self.app.click_button(self.random.choice(["Write", "Explore"]), self.app.window.toolbar)
            print(action.__name__, end=" ", flush=True)
            self._text_before_loading |= {each: each.snapshot() for each in self.documents if each.ready}
            action()
            self._let_run(self.random.choice([0, 0, 0, 0.01, 0.05, 0.4]))
        print()

    def check(self):
        app = self.app
        app.window.modes.show_text()
        for _ in range(2):  # a changed file is read again only once it has held for two looks
            app.window.area.watcher.look()
            app.settle()
        app.until(lambda: not any(document.busy for document in self.documents))
        app.window.area.autosave.write_pending()
        total = app.total
        text = app.document.text()
        if "estimate" in app.label("tokenCount").text():
            assert total == count(app.job.counter, [text])
        else:
            assert total == len(
                app.workspace.tokenizer.encode(text, allow_special=app.workspace.allow_special)
            )
        if job := app.job:
            for request, quoted in list(zip(job.requests, job.request_quotes, strict=True))[:3]:
                assert quoted.input_tokens == count(job.counter, [request.full_text])
            assert same(job.structure.manuscript.text, app.document.text()), "the quote is for another text"
        copies = [read_recovery_file(path)[0].text for path in self.folder.glob("home/recovery/*/*.json")]
        for document in self.documents:
            text = document.text()
            assert same(document.snapshot()(), text), "the index holds another text"
            assert FOLD_MARK not in text and "\ufffd" not in text
            assert not document.unsaved or any(same(copy, text) for copy in copies), "no recovery copy"

    def do_type(self):
        phrase = self.random.choice(PHRASES)
        if phrase.isascii() and phrase.isprintable():
            self._check_insertion(phrase, lambda: self.app.type(phrase))
        else:
            self._check_insertion(phrase, lambda: self.app.commit(phrase))

    def do_paste(self):
        fits_a_book = self.app.document.length < 1_000_000
        text = self.random.choice(["a 😀 b", "long line " * 2500, self.book if fits_a_book else "whale"])
        QApplication.clipboard().setText(text)
        self._check_insertion(text, lambda: self.app.press("Ctrl+V"))
        if self.random.random() < 0.4:
            self.do_cancel()

    def do_delete(self):
        before = self.app.document.text()
        self.app.press(self.random.choice(DELETIONS))
        after = self.app.document.text()
        assert len(after) <= len(before) and after.count("\n") <= before.count("\n")

    def do_cut(self):
        self.app.press("Ctrl+X")

    def do_move(self):
        for _ in range(self.random.randint(1, 4)):
            self.app.press(self.random.choice(["", "Shift+"]) + self.random.choice(MOVES))

    def do_go_somewhere_awkward(self):
        document = self.app.document
        shown = document.shown_text()
        found = shown.find(self.random.choice([FOLD, "😀"]), self.random.randint(0, len(shown)))
        position = len(shown[: max(found, 0)].encode("utf-16-le")) // 2 + self.random.randint(-1, 3)
        document.select(position, position + self.random.choice([0, 0, 1, 5000]))

    def do_click_text(self):
        viewport = self.app.editor.viewport()
        point = QPoint(self.random.randrange(viewport.width()), self.random.randrange(viewport.height()))
        twice = self.random.choice([False, True])
        self.app.qtbot.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=point)
        if twice:
            self.app.qtbot.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=point)

    def do_scroll(self):
        bar = self.app.editor.verticalScrollBar()
        bar.setValue(self.random.randint(0, bar.maximum()))

    def do_undo(self):
        for _ in range(self.random.randint(1, 3)):
            self.app.press(self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))

    def do_find(self):
        self.app.trigger("find")
        field = self.app.window.area.find_bar.wanted
        self.app.type(self.random.choice(["whale", "e", "the ", "zzz"]), field)
        for _ in range(self.random.randint(0, 3)):
            self.app.press(self.random.choice(["Return", "Shift+Return"]), field)

    def do_replace(self):
        self.app.trigger("replace")
        bar = self.app.window.area.find_bar
        bar.wanted.setText(self.random.choice(["whale", "😀", "line", "e"]))
        bar.replacement.setText(
            self.random.choice(["", "🦒", "whale", "e"]) if bar.wanted.text() != "e" else "E"
        )
        self.random.choice([bar.replace_button, bar.replace_all_button]).click()

    def do_escape(self):
        self.app.press("Esc")

    def do_open(self):
        self.app.choose_file(self.random.choice(list(self.files)))
        self.app.trigger("open")

    def do_save(self):
        document = self.app.document
        was_unsaved = document.unsaved
        self.app.choose_file(self.folder / f"saved {self.random.randrange(3)}.txt")
        self.app.trigger("save")
        if was_unsaved and document.ready and not document.unsaved:
            assert same(document.origin.path.read_bytes().decode(), document.text())

    def do_change_file_outside(self):
        path = self.random.choice(list(self.files))
        text = self.files[path][self.random.randrange(9) :] + self.random.choice(PHRASES)
        staged = path.with_suffix(".new")
        staged.write_bytes(text.encode())
        staged.replace(path)
        self.app.window.area.watcher.look()

    def do_read_again(self):
        self.app.window.area.files.reload(self.app.document, self.random.choice([None, "utf-8"]))
        if self.random.random() < 0.6:
            document = self.app.document
            while document.busy and not document.progress:
                QApplication.processEvents()
            self.do_cancel()

    def do_cancel(self):
        document = self.app.document
        if document.busy:
            self.app.window.status.cancel.click()
            before = self._text_before_loading.get(document)
            if before and document in self.documents and not self.app.window.area.find_bar.isVisible():
                assert same(document.text(), before()), "cancelling left another text"

    def do_tab(self):
        crowded = len(self.documents) > 3
        self.app.trigger("close" if crowded else self.random.choice(["new", "nextTab", "nextTab", "close"]))

    def do_switch(self):
        self.app.trigger(self.random.choice(SWITCHES))

    def do_choose_tokenizer(self):
        self.app.workspace.choose_tokenizer(self.random.choice(TOKENIZERS))

    def do_choose_model(self):
        self.app.workspace.choose_model(self.random.choice(MODELS))

    def do_change_job(self):
        changes = self.random.choice(
            [
                {"division": self.random.choice(list(Division))},
                {"attachments": (str(self.folder / "short.md"),), "instructions": "Give notes."},
                {"attachments": (str(self.folder / "missing.md"),), "skip_headings": True},
                {"reply": ReplyKind.TRANSLATION, "translate_to": ("German",), "split_long": True},
            ]
        )
        self.app.document.set_plan(replace(self.app.document.plan, **changes))

    def do_correct_outline(self):
        document = self.app.document
        if document.sections and self.random.random() < 0.5:
            document.correct_section(
                self.random.choice(document.sections),
                self.random.choice([None, SectionKind.PART, SectionKind.OTHER]),
            )
        else:
            self.app.trigger("startChapter")

    def do_open_pane(self):
        self.app.trigger(f"{self.random.choice(list(self.app.window.side.titles))}Pane")

    def do_poke_side_panel(self):
        self._poke(self.app.window.side)

    def do_poke_outline(self):
        self._poke(self.app.window.outline)

    def do_answer_notice(self):
        self._poke(self.app.window.notices)

    def do_lesson(self):
        self.app.trigger("lessons")
        classroom = self.app.window.modes.classroom
        if classroom.player is None or self.random.random() < 0.2:
            self.random.choice(classroom.cards).click()
        for _ in range(self.random.randint(0, 5)):
            self._let_run(0.03)
            self._poke(classroom.player)

    def _poke(self, part):
        """Click a button, a tab or a row that is showing."""
        if part is None:
            return
        buttons = [
            each
            for each in part.findChildren(QAbstractButton)
            if not any(map(each.text().endswith, UNCLICKED)) and "outline" not in each.accessibleName()
        ]
        lists = [each.viewport() for each in part.findChildren(QAbstractItemView)]
        shown = [each for each in buttons + lists + part.findChildren(QTabBar) if each.isVisible()]
        if usable := [each for each in shown if each.isEnabled() and not each.size().isEmpty()]:
            target = self.random.choice(usable)
            point = QPoint(self.random.randrange(target.width()), self.random.randrange(target.height()))
            self.app.click(target, point)

    def _check_insertion(self, text, insert):
        document = self.app.document
        start, end = document.selection
        cursor = self.app.editor.textCursor()
        selected = (cursor.selectionStart(), cursor.selectionEnd())
        assert (start, end) == selected, f"{selected} is selected, not {(start, end)}"
        was_ready = document.ready
        expected = document.text(0, start) + text + document.text(end) if was_ready else document.text()
        insert()
        if not (was_ready and document.busy):
            assert same(document.text(), expected), edit_between(expected, document.text())

    def _let_run(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            QApplication.processEvents()
            time.sleep(0.002)

    def _answer_any_question(self):
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            self._answers.choice(box.buttons()).click()
        elif isinstance(menu := QApplication.activePopupWidget(), QMenu):
            menu.close()


def same(one, other):
    """Outside an assert, or pytest would take minutes to describe how two books differ."""
    return one == other
