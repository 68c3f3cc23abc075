"""Results in research articles."""

from training_data.generator import values
from training_data.generator.table import Maker, Node, Table, leaves, nodes, section
from training_data.generator.words import Words


def results(words: Words) -> Table:
    table = words.weighted({_baseline: 5, _effects: 3, _regression: 2, _benchmark: 2, _correlations: 1})(words)
    table.title = words.title()
    return table


def _p_value(words: Words) -> Maker:
    return values.sometimes(words, values.number(words, 0, 3), values.one_of(words, "<0.001", "NS", "< .05"), 0.2)


def _variables(words: Words, continuous: Maker | None, counted: Maker | None) -> list[Node]:
    suffix = words.choice(["", "", ", n (%)", " (%)", " — no. (%)"])
    rows = nodes(words.some("variables", 1, 6), continuous)
    for heading, members in words.groups(words.choice(["factors", "factors", "dimensions"]), words.randint(0, 4)):
        rows.append(section(heading + suffix, nodes(words.subset(members, 2, 4), counted)))
    if words.chance(0.6):
        words.shuffle(rows)
    return rows


def _baseline(words: Words) -> Table:
    mean = values.number(words, 2, 1)
    continuous = values.patterned(words.choice(["{} ± {}", "{} ({})", "{} [{}–{}]"]), mean, mean, mean)
    counted = values.patterned(words.choice(["{} ({})", "{} ({}%)"]), values.whole(words, 0, 400), mean)
    heading, arms = words.group("arms")
    size = words.choice(["", " (n = {})", "\n(N={})", " n={}"])
    columns = nodes(arm + size.format(words.randint(8, 900)) for arm in arms)
    if words.chance(0.2):
        statistic = words.choice(["n (%)", "Mean (SD)", f"(n = {words.randint(9, 300)})"])
        columns = [section(arm, [Node(statistic)]) for arm in arms]
    elif words.chance(0.3):
        columns = [section(heading, columns)]
    if words.chance(0.6):
        columns.append(Node(words.pick("p_heads"), values.sometimes(words, _p_value(words), str, 0.3)))
    return Table(_variables(words, continuous, counted), columns, words.pick("variable_heads") * words.chance(0.7))


def _effects(words: Words) -> Table:
    figure = values.number(words, 1, 2)
    interval = values.patterned(words.choice(["{}–{}", "({}, {})", "{} to {}"]), figure, figure)
    effect, p_head = words.choice(["OR", "HR", "RR", "β", "Adjusted OR", "Estimate"]), words.pick("p_heads")
    joined = words.chance(0.4)

    def statistics() -> list[Node]:
        if joined:
            estimate = values.patterned("{} ({}–{})", figure, figure, figure)
            estimate = values.sometimes(words, estimate, values.one_of(words, "1 (Ref.)", "Reference"), 0.15)
            return [Node(f"{effect} (95% CI)", estimate), Node(p_head, _p_value(words))]
        return [Node(effect, figure), Node("95% CI", interval), Node(p_head, _p_value(words))]

    models = words.group("models")[1][:3]
    columns = [section(model, statistics()) for model in models] if words.chance(0.65) else statistics()
    return Table(_variables(words, None, None), columns, words.pick("variable_heads") * words.chance(0.7))


def _regression(words: Words) -> Table:
    figure, stars = values.number(words, 0, 3), values.one_of(words, "", "", "*", "**", "***")
    pattern = words.choice(["{}{}{}\n({})", "{}{}{} ({})", "{}{}{}"])
    coefficient = values.patterned(pattern, values.one_of(words, "", "−"), figure, stars, figure)
    rows = nodes([*words.some("regressors", 2, 7), "Constant"], coefficient)
    rows += nodes(["Fixed effects"] * words.randint(0, 1), values.one_of(words, "Yes", "No"))
    rows += [Node(words.choice(["Observations", "N"]), values.number(words, 5)), Node("R²", figure)]
    models = words.group("models")[1]
    columns = words.choice(
        [
            nodes(f"({number + 1})" for number in range(len(models) + 1)),
            [section(f"({number + 1})", [Node(model)]) for number, model in enumerate(models)],
            [section(f"Dependent variable: {words.pick('regressors')}", nodes(models))],
        ]
    )
    return Table(rows, columns)


def _benchmark(words: Words) -> Table:
    def method() -> str:
        return words.choice([words.coined(), words.code(), f"{words.pick('family_names')} et al. ({words.year()})"])

    rows = nodes(values.distinct(method, words.randint(2, 8)))
    if words.chance(0.35):
        rows = [section(text, nodes(values.distinct(method, 3))) for text in words.group("arms")[1]]
    metrics = words.subset(words.group("metrics")[1], 2, 4)
    columns = nodes(metrics)
    if words.chance(0.5):
        columns = [section(name, nodes(metrics)) for name in values.distinct(words.coined, 2)]
    for column in leaves(columns):
        column.make = values.number(words, *words.choice([(2, 1), (2, 2), (0, 3)]))
    return Table(rows, columns, words.choice(["Method", "Model", "Sample", "Study", "Strain", ""]), may_transpose=True)


def _correlations(words: Words) -> Table:
    names = words.some("regressors", 3, 7)
    numbers = [str(number + 1) for number in range(len(names))]
    figure = values.patterned("{}{}", values.one_of(words, "", "", "-"), values.number(words, 0, 2))
    if words.chance(0.5):
        return Table(nodes(names, figure), nodes(names))
    return Table(nodes(map("{}. {}".format, numbers, names), figure), nodes(numbers), "Variable")
