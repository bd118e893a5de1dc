{% from "changes/history.html" import differences, happened, reasons %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ settings.language }}">
<id>{{ urn }}</id>
<title>Recent edits: {{ settings.name }}</title>
<author><name>{{ settings.name }}</name></author>
<updated>{{ changes.latest[0].step.event.date if changes.latest else changes.began or "1970-01-01" }}T00:00:00Z</updated>
<link rel="self" href="{{ root }}{{ feed }}"/>
<link href="{{ root }}{{ page }}"/>
{% for change in changes.latest %}
<entry>
<id>{{ change.urn }}</id>
<title>{{ change.title }}: {{ change.kinds | join(", ") }}</title>
<updated>{{ change.step.event.date }}T00:00:00Z</updated>
<link href="{{ root }}{{ change.address }}"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
<p>{% if change.where %}{{ change.where }}: {% endif %}{{ change.note or happened(history, change.step) }}</p>
{{ reasons(change.step) }}{{ differences(change.passages) }}</div></content>
</entry>
{% endfor %}
</feed>
