name: Suggest a ruling
description: Ask how a rule works, or propose an answer.
title: "Ruling: "
body:
  # The site's "Open an issue" link fills in the first three fields by their ids.
  - type: input
    id: rule
    attributes:
      label: Rule
    validations:
      required: true
  - type: input
    id: link
    attributes:
      label: Link to the rule
  - type: textarea
    id: question
    attributes:
      label: Question
      description: What happened at the table, and what was unclear?
    validations:
      required: true
  - type: textarea
    id: answer
    attributes:
      label: Suggested answer
      description: How would you settle it, and why?
