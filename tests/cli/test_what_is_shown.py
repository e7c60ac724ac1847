"""Labels, sections, hidden and assumed definitions, and `show`, in each form of output."""

import json
import re

import pytest

import rulewright

pytestmark = pytest.mark.usefixtures("tavern")

OX = ("eval", "keep.yaml", "guard", "--sheet", "Ox")
STRIKE = ("eval", "keep.yaml", "strike", "by=Ox", "--given", "natural=2")


def rows(done):
    assert done.exit_code == 0, done.output
    return [" ".join(line.split()) for line in done.stdout.splitlines() if line.strip()]


@pytest.fixture
def variant(write):
    return lambda change: write("v.yaml", f"format: 1\nextends: keep.yaml\nchange: {change}").name


@pytest.fixture
def party(write):
    write("party.csv", "name,Might\nAna,2\nBo,5\n")
    return "eval", "keep.yaml", "guard", "--sheet", "party.csv"


def test_a_sheet_has_labels_and_sections_and_nothing_hidden(run):
    assert rows(run(*OX)) == [
        "Ox (Guard of the keep, The Keep)",
        *["Body", "Strength 6 (Might)", "Hit points 15 (hp)"],
        *["Inputs", "blade Axe"],
        *["Combat", "Attack bonus 3 (to_hit)"],
        *["Worked out", "row Axe {edge: 3}", "edge 3"],
    ]


def test_the_answer_leads(run):
    assert rows(run(*STRIKE))[1:4] == ["harm 4", "It lands true (hit)", "by Ox"]
    described = rulewright.load("keep.yaml").describe("strike")
    assert (
        described["show"] == [each["name"] for each in described["values"]][:2] == ["harm", "hit"]
    )


def test_hidden_values_can_be_had(run):
    assert {"scratch 12", "fudge 0"} <= set(rows(run(*OX, "--all")))
    assert rows(run(*OX, "--show", "scratch")) == ["scratch 12"]
    assert rows(run(*OX, "--explain", "scratch"))[0].startswith("scratch = 12")
    assert json.loads(run(*OX, "--json").stdout)["values"]["scratch"] == 12
    assert rows(run("list", "keep.yaml", "guard"))[-1] == "Hidden: fudge, scratch"


def test_a_variant_switches_remarks_off_and_keeps_the_rest(variant):
    formulas = "[{formula: total = inherited, hidden: false}, {formula: harm = 1, assumed: false}]"
    rules = rulewright.load(variant(f"{{rules: {{strike: {{formulas: {formulas}}}}}}}"))
    assert not any(each["hidden"] or each["assumed"] for each in rules.describe("strike")["values"])
    rules = rulewright.load(variant("{rules: {strike: {formulas: [total = 1, harm = 1]}}}"))
    values = {each["name"]: each for each in rules.describe("strike")["values"]}
    assert values["total"]["hidden"] is values["harm"]["assumed"] is True


def test_the_answer_is_never_hidden(run, variant):
    name = variant("{rules: {strike: {show: total}}}")
    assert rows(run("eval", name, *STRIKE[2:]))[1] == "total 5"


def test_show_follows_paths_in_every_form(run, tmp_path):
    asked = (*STRIKE, "friends=Ox", "--show", "it lands, BY.hp", "--show", "friends[1].row.edge")
    values = {"hit": True, "by.hp": 15, "friends[1].row.edge": 3}
    assert json.loads(run(*asked, "--json").stdout)["values"] == values
    assert rows(run(*asked, "--csv"))[0].split(",")[2:5] == list(values)
    assert rows(run(*asked))[1:] == ["by: Hit points 15 (by.hp)", "friends[1].row.edge 3"]
    run(*asked, "--html", "page.html")
    assert (tmp_path / "page.html").read_text("utf-8").count('<details class="tile') == 3
    assert rows(run(*STRIKE, "--show", "friends[2].edge")) == ["friends[2].edge absent"]


@pytest.mark.parametrize(
    ("path", "hint"),
    [
        ("harn", "did you mean `harm`?"),
        ("by.egde", "did you mean `edge`?"),
        ("friends.hp", "`friends[1]`"),
        ("friends[0]", "counted from 1"),
        ("harm.x", "it is a number"),
        (",", "choose from"),
    ],
)
def test_a_slip_in_show(run, path, hint):
    done = run(*STRIKE, "--show", path)
    assert done.exit_code == 2 and hint in done.stderr


def test_the_columns_of_a_roster(run, party):
    assert rows(run(*party))[1:3] == [
        "row Hit points (hp) Attack bonus (to_hit) edge",
        "2 Ana 7 1 1",
    ]
    assert rows(run(*party, "--show", "scratch,Might"))[2:4] == ["2 Ana 4 2", "3 Bo 10 5"]
    assert "scratch" in run(*party, "--csv").stdout


def test_a_definition_takes_its_rules_source_and_topic():
    rules = rulewright.load("keep.yaml")
    said = {each["name"]: each for each in rules.describe("guard")["values"]}
    assert (said["hp"]["source"], said["hp"]["topic"]) == (["Chapter 1"], "people")
    assert (said["to_hit"]["source"], said["to_hit"]["topic"]) == (["Chapter 2"], "people")
    told = rules.evaluate("strike", {"by": "Ox"}, given={"natural": 6}).explain("harm")
    assert told.children[0].source == "Chapter 3"
    assert re.findall("Chapter .", str(told)) == ["Chapter 3", "Chapter 2", "Chapter 1"]
    assert rulewright.to_markdown(rules).count("Chapter 1") == 1


def test_explanations_say_what_is_assumed(run):
    said = [
        e
        for e in rows(run(*STRIKE, "dark=yes", "friends=Ox", "--explain", "harm"))
        if "assumed" in e
    ]
    assert [re.search(r"\w+", each)[0] for each in said] == ["harm", "dark", "blades", "TOUGHNESS"]


def test_charts_pages_and_schemas_have_labels(run):
    rules = rulewright.load("keep.yaml")
    assert "It lands (strike.hit)" in rulewright.to_html(rules.odds("strike", "hit", {"by": "Ox"}))
    assert rows(run("odds", "keep.yaml", "strike.hit", "by=Ox"))[1].startswith("It lands chance")
    page = rulewright.to_html(rules.evaluate("guard", "Ox"))
    assert re.findall("<h2>(.*)</h2>", page) == ["Body", "Combat"]
    assert "<span>Hit points</span>" in page and "<span>Scratch</span>" not in page
    inputs = rules.schema("guard")["properties"]
    assert (inputs["Might"]["title"], inputs["Might"]["x-section"]) == ("Strength", "Body")
    assert inputs["fudge"]["x-hidden"] is True


def test_the_book():
    book = rulewright.to_markdown(rulewright.load("keep.yaml"))
    assert "<b>Hit points</b>" in book and "Work out: Body" in book and "Armoury\n" in book
    assert "<b>Scratch</b>" not in book
    assert book.count("[assumed") == 4
    assert set(re.findall(r"\]\(#(.*?)\)", book)) <= set(re.findall('id="(.*?)"', book))


def test_a_diff_leads_with_the_answer_and_not_the_working(run, variant):
    name = variant("{rules: {strike: {formulas: [{formula: natural = d4, assumed: true}]}}}")
    assert rulewright.diff("keep.yaml", name).findings[0].lead.value == "hit"
    usual, whole = (run("diff", "keep.yaml", name, *flag).stdout for flag in ([], ["--all"]))
    assert re.search(r"It lands +83.33% → 75.00%", usual)
    assert "(1 change; assumed)" in usual and "(changed by v; assumed)" in usual
    assert "    total " not in usual and "    total " in whole


def test_a_change_that_only_hidden_values_show(run, variant):
    name = variant("{rules: {strike: {formulas: [total = inherited + 1/2]}}}")
    usual = run("diff", "keep.yaml", name).stdout
    assert "only hidden values differ" in usual and "Total" not in usual
    assert "mean 6.50 → 7.00" in run("diff", "keep.yaml", name, "--rule", "strike.total").stdout


def test_a_rules_new_source_is_one_rewording_and_so_is_its_show(variant):
    found = rulewright.diff("keep.yaml", variant("{rules: {strike: {source: Notes, show: hit}}}"))
    assert not found.changes
    assert [each.new for each in found.rewordings] == ["source: Notes", "show: hit"]
