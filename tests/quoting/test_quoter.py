from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tessera.documents.manuscript import Manuscript, joined
from tessera.pricing.money import Currency
from tessera.quoting.attachments import Attachment
from tessera.quoting.drafts import Draft
from tessera.quoting.plan import Plan, Scope
from tessera.quoting.quote import Tariff
from tessera.quoting.quoter import ModelSurvey, Quoter
from tessera.quoting.structure import Structure
from tessera.storage.jobs import Division
from tessera.storage.settings import ReplyKind
from tessera.tokenizing.counters import count

TEXT = (
    "---\ntitle: x\n---\n# Part\n\n## One\n\nCall me 🦒 <!-- or not --> Ishmael. <|endoftext|>\n\n* * *\n\n"
    + "Some years ago, never mind how long. " * 40
    + "\n\n## Two\n\n猫。\n\n# End\n"
)
STRUCTURE = Structure(Manuscript(TEXT))
STRUCTURES = [
    STRUCTURE,
    Structure(Manuscript(TEXT.replace("Ishmael", "Queequeg, a harpooneer"))),
    Structure(joined({"a.md": Manuscript(TEXT), "b.txt": Manuscript("No heading here.")})),
]
STYLE = Attachment(Path("style.md"), Manuscript("<!-- mine -->Use few adverbs. " * 200))
attachment_lists = st.sampled_from([[], [STYLE]])
offsets = st.integers(0, len(TEXT))
plans = st.builds(
    Plan,
    scope=st.sampled_from(Scope),
    unticked=st.frozensets(st.sampled_from([section.key for section in STRUCTURE.sections])),
    selection=st.tuples(offsets, offsets).map(lambda pair: tuple(sorted(pair))),
    skip_notes=st.booleans(),
    allow_special=st.booleans(),
    skip_headings=st.booleans(),
    division=st.sampled_from(Division),
    part_size=st.integers(20, 400),
    split_long=st.booleans(),
    translate_to=st.sampled_from([(), ("German", "Hindi")]),
    reasoning_tokens=st.sampled_from([0, 30]),
    budget_covers_reply=st.booleans(),
    instructions=st.sampled_from(["", "Give notes."]),
    reply=st.sampled_from(ReplyKind),
    reply_tokens=st.integers(0, 9000),
    passes=st.integers(1, 3),
    turns=st.integers(1, 3),
    follow_up=st.integers(0, 99),
    cached=st.booleans(),
    batch=st.booleans(),
    budget=st.sampled_from([0, 100, 2100]),
)


def quoted(services, plan, model="gpt-4", structure=STRUCTURE):
    return Quoter(services.counters).quote(
        structure, plan, Tariff(services.prices.model(model), services.prices)
    )


@pytest.mark.parametrize("model", ["gpt-4", "gpt-6.2-sol", "claude-sonnet-5"])
@given(jobs=st.lists(st.tuples(plans, st.sampled_from(STRUCTURES), attachment_lists), min_size=1, max_size=3))
def test_a_quote_counts_what_is_copied_and_its_parts_add_up(services, model, jobs):
    """One quoter takes them in turn, as it does in the window."""
    quoter = Quoter(services.counters)
    tariff = Tariff(services.prices.model(model), services.prices, Currency("€", Decimal("0.92")))
    for plan, structure, attachments in jobs:
        job = quoter.quote(structure, plan, tariff, attachments)
        quote = job.quote
        held = [word for request in job.requests for word in request.text.split()]
        assert held == structure.draft(plan).text.split()
        assert [each.input_tokens for each in job.request_quotes] == [
            count(job.counter, [each.full_text]) for each in job.requests
        ]
        assert sum(each.cost.amount for each in job.request_quotes) == quote.total.amount
        assert quote == Quoter(services.counters).quote(structure, plan, tariff, attachments).quote
        assert sum(line.cost.amount for line in quote.lines) == quote.total.amount
        assert quote.draft_cost.amount + quote.rest_of_input_cost.amount == quote.input_cost.amount
        if job.shares:
            outermost = [share for share in job.shares if share.sent and share.section.depth == 0]
            assert sum(share.tokens for share in outermost) == quote.draft_tokens
            assert sum(share.cost.amount for share in outermost) == quote.draft_cost.amount
            assert sum(share.share for share in outermost) == bool(quote.draft_tokens)


@given(plan=plans, budget=st.integers(60, 500))
def test_parts_that_fit_do_fit(services, plan, budget):
    plan = replace(
        plan, division=Division.PART, budget=budget, reply=ReplyKind.SHARE, turns=1, reasoning_tokens=0
    )
    assert all(each.fit.fits for each in quoted(services, plan).request_quotes)


def test_ticks_and_notes_decide_what_is_sent(services):
    keys = {section.key for section in STRUCTURE.sections} - {"1 ", "1 One"}
    job = quoted(services, Plan(unticked=frozenset(keys), skip_notes=True))
    assert job.requests[0].text == "## One\n\nCall me 🦒  Ishmael. <|endoftext|>\n\n"
    assert [share.sent for share in job.shares] == [False, True, True, False, False, False]


def test_the_overflow_is_where_the_room_runs_out(services, catalog, moby):
    job = quoted(services, Plan(), structure=Structure(Manuscript(moby[:90_000])))
    assert len(catalog.load("cl100k_base").encode(moby[: job.overflow])) == 8192 - 2000


def test_parts_for_a_rewrite_leave_room_for_the_whole_reply(services, moby):
    job = quoted(services, Plan(reply=ReplyKind.REWRITE), "gpt-4o", Structure(Manuscript(moby)))
    [whole] = job.quote.size.requests
    assert (job.quote.room_in(whole), job.quote.part_size_for(whole)) == (64_000, 16_384)


@pytest.mark.parametrize("division", [Division.CHAPTER, Division.PART])
def test_a_survey_gives_each_model_the_quote_that_it_would_get_alone(services, division):
    plan = Plan(
        division=division, budget=200, instructions="Give notes.", skip_notes=True, passes=2, cached=True
    )
    job = quoted(services, plan)
    quotes = {quote.model.name: quote for quote in ModelSurvey(services.counters, job).quotes(job.quote)}
    assert len(quotes) == len(services.prices.models)
    for name in ("gpt-4o", "claude-sonnet-5"):
        assert quotes[name] == quoted(services, plan, name).quote


def test_a_draft_leads_back_to_the_manuscript():
    draft = Draft("abXXcY", [(2, 4), (5, 6)])
    assert (draft.text, [draft.offset_in_manuscript(offset) for offset in range(4)]) == ("abc", [0, 1, 4, 5])
    assert [draft.offset_in_draft(offset) for offset in range(7)] == [0, 1, 2, 2, 2, 3, 3]
