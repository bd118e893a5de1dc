{% from "since/change.html" import changes %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ settings.language }}">
<id>{{ urn }}</id>
<title>Changes to {{ game }}</title>
<author><name>{{ settings.name }}</name></author>
<updated>{{ updates[0].date if updates else began or "1970-01-01" }}T00:00:00Z</updated>
<link rel="self" href="{{ root }}{{ page }}feed.xml"/>
<link href="{{ root }}{{ page }}"/>
{% for update in updates %}
<entry>
<id>{{ update.urn }}</id>
<title>{{ game }}: {{ update.changes[:3] | map(attribute="title") | join(", ") }}{{ " and %s more" % (update.changes | length - 3) if update.changes[3:] }}</title>
<updated>{{ update.date }}T00:00:00Z</updated>
<link href="{{ root }}{{ page }}#since=record:{{ update.since }}"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
{{ changes(update.changes, root) }}</div></content>
</entry>
{% endfor %}
</feed>
