"""Pieces of Markdown, for tests that join them at random."""

MARKS = """--- === | |---| ``` calculator ` * ** _ ~~ == [ ] [[ ]] ![ ]( ) [^1] [^1]: ^name \\ : ::: [!NOTE] <
    > <b> </b> <table> <tr> <td> </table> <div> </div> <p> <li> <h2> <br> <!-- --> %% <script> </script>
    </a> <wiki> </wiki> javascript:x http://a.b " &amp; {#x} word é"""
LABELS = ["Q", "A", "A (2026-01-01)", "Example", "Id", "Status", "Replaces", "Source", "Changed 1", "title"]
FRAGMENTS = [
    *MARKS.split(),
    *(f"{label}: " for label in LABELS),
    *("\n", "\n\n", "    ", " ", "# ", "## ", "- ", "1. ", "> ", "!!! note"),
    *('<img src=x onerror="x">', '<a href="javascript:x">', '<a name="n">', '<p data-own="0">'),
]
