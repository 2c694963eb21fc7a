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
