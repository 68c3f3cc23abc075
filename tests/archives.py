"""Small collections, for the tests of batches and commands."""

import json


def page(number):
    return (
        "<table><tr><th></th><th>2023</th><th>2024</th></tr>"
        f"<tr><td>Revenue</td><td>${number},100</td><td>${number},250</td></tr>"
        "<tr><td>Costs</td><td>(40)</td><td>(55)</td></tr></table>"
    )


def write_records(path, count):
    path.write_text("".join(json.dumps({"document_id": f"d{n}", "html": page(n)}) + "\n" for n in range(count)))
    return path
