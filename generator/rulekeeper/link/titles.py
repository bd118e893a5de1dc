"""Puts the title of what a bare [[reference]] leads to in place of the reference."""

from functools import partial

from msgspec.structs import replace

from rulekeeper.model.body import Body, Link, Plain, with_titles
from rulekeeper.model.clause import tabulated, worded
from rulekeeper.model.names import name_key
from rulekeeper.model.rule import Rule


def rule_with_titles(rule: Rule) -> Rule:
    clauses = {
        clause.number: worded(clause, titled(rule, clause.body))
        if clause.body and "[[" in (clause.original or clause.text)
        else clause
        for clause in rule.clauses
    }
    tables = tuple(tabulated(table, titled(rule, table.layout), clauses) for table in rule.tables)
    for table in tables:
        for row in table.rows:
            if row.clause and clauses[row.clause].headings != table.header:
                clauses[row.clause] = replace(clauses[row.clause], headings=table.header)
    return replace(rule, body=titled(rule, rule.body), clauses=tuple(clauses.values()), tables=tables)


def titled(rule: Rule, body: Body) -> Body:
    """Returns a body of the rule's, such as one of its details, with its titles filled in."""
    return with_titles(body, partial(_titled_link, rule))


def _titled_link(rule: Rule, link: Link) -> Link:
    """Gives a link its words: a title as it was typed, and an id as its rule's title."""
    typed, target = rule.section.references[link.reference].target, rule.targets[link.reference]
    name = typed.partition("#")[0].strip()
    if target:
        typed = name if name_key(name) == name_key(target.title) and name != target.rule else target.title
    return Link(link.reference, (Plain(typed),), True, link.embeds)
