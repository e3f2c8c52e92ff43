"""A worksheet made of the class's own sentences, and its answer key, as Word files that the teacher can edit."""

from collections.abc import Mapping, Sequence

import docx

from feedback.classroom.exports.tracked import saved, xml_safe
from feedback.explain.catalogue import N_, Translate
from feedback.explain.topics import TOPICS
from feedback.practice.examples import Example


def worksheet(exercises: Mapping[str, Sequence[Example]], translate: Translate, with_answers: bool) -> bytes:
    document = docx.Document()
    document.add_heading(translate(N_("Answer key") if with_answers else N_("Worksheet")), 0)
    if not exercises:
        document.add_paragraph(translate(N_("There are no sentences yet that are sure enough to practise with.")))
    elif not with_answers:
        document.add_paragraph(translate(N_("Each sentence has one error. Write it correctly.")))
    for topic, examples in exercises.items():
        document.add_heading(translate(TOPICS[topic].name), 2)
        for example in examples:
            line = document.add_paragraph(_on_one_line(example.before), "List Number")
            line.add_run(_on_one_line(example.right if with_answers else example.wrong)).bold = with_answers
            line.add_run(_on_one_line(example.after))
            line.add_run("\n" + (xml_safe(example.explanation) if with_answers else "\n" + "_" * 70)).italic = True
    return saved(document)


def _on_one_line(text: str) -> str:
    return xml_safe(text).replace("\n", " ")
