def test_compare_says_what_is_lost_and_leads_to_the_text(app, qtmodeltester):
    app.write("The cats")
    compare = app.pane("compare")
    bert = compare.side_by_side.rows[2]
    assert "lower-cases" in bert.loss.text()
    app.click_chip(bert.chips, 1)
    assert app.document.selection == (4, 8)
    compare.views.setCurrentIndex(1)
    app.settle()
    qtmodeltester.check(compare.figures.model)


def test_languages_keep_one_scale_under_every_tokenizer(app):
    compare = app.pane("compare")
    compare.views.setCurrentIndex(2)
    view = compare.languages
    units = set()
    spanish = []
    for name in ("gpt2", "o200k_base", "t5-small"):
        app.pick(view.tokenizer, name)
        units.add(view.chart.bar_layout().length_of(1))
        spanish += [bar for bar in view.chart.bars if bar.name == "Spanish"]
    assert len(units) == 1
    assert spanish[1].value < spanish[1].earlier == spanish[0].value


def test_a_bar_past_the_scale_goes_on_in_further_lines_that_can_be_clicked(app):
    app.use("gpt2")
    compare = app.pane("compare")
    compare.views.setCurrentIndex(2)
    app.settle()
    chart = compare.languages.chart
    first, last = (chart.bar_layout().row_box(number) for number in (0, len(chart.bars) - 1))
    assert last.height() == 3 * first.height()
    app.click(chart, last.center().toPoint())
    assert compare.languages.chosen_cost.text().startswith("Burmese")


def test_unticking_a_tokenizer_stretches_no_bar(app):
    app.write("The cats sit on the mat.")
    compare = app.pane("compare")
    compare.include("bytes")
    compare.views.setCurrentIndex(1)
    app.settle()
    scale = compare.figures.chart.scale
    compare.include("bytes", False)
    app.settle()
    assert compare.figures.chart.scale == scale and len(compare.figures.chart.bars) == 4
