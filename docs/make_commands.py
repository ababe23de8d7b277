"""Write docs/commands.md from the program's own help.

python docs/make_commands.py
"""

import inspect
from pathlib import Path

import typer.main

from cotrans.cli.application import application

PAGE = Path(__file__).with_name("commands.md")
INTRODUCTION = """\
# Command reference

This page is made from the text of `cotrans COMMAND --help`. Do not edit it: change the help, and
run `python docs/make_commands.py`. `cotrans --version` prints the version.
"""


def reference():
    commands = sorted(typer.main.get_command(application([])).commands.items())
    overview = [
        (f"[`{name}`](#{name})", inspect.cleandoc(command.help).split("\n\n")[0])
        for name, command in commands
    ]
    sections = [section(name, command) for name, command in commands]
    return "\n".join([INTRODUCTION, table(("command", "what it does"), overview), *sections])


def section(name, command):
    shown = [parameter for parameter in command.params if not parameter.hidden]
    arguments = [each for each in shown if each.param_type_name == "argument"]
    usage = " ".join(["cotrans", name, "[OPTIONS]", *map(usage_of, arguments)])
    rows = [(f"`{spelling(each)}`", meaning(each), default_of(each)) for each in shown]
    description = inspect.cleandoc(command.help)
    options = table(("argument or option", "meaning", "default"), rows)
    return f"## {name}\n\n{description}\n\n```text\n{usage}\n```\n\n{options}"


def placeholder(parameter):
    if parameter.metavar:
        return parameter.metavar
    return parameter.name.upper() if parameter.param_type_name == "argument" else "VALUE"


def usage_of(argument):
    text = placeholder(argument)
    if argument.nargs == -1 and not text.endswith("...") and " " not in text:
        text += "..."
    return text if argument.required or text.startswith("[") else f"[{text}]"


def spelling(parameter):
    if parameter.param_type_name == "argument":
        return placeholder(parameter)
    flags = ", ".join(parameter.opts + parameter.secondary_opts)
    return flags if parameter.is_flag else f"{flags} {placeholder(parameter)}"


def meaning(parameter):
    text = parameter.help or ""
    if parameter.envvar:
        text += f" Also read from `{parameter.envvar}`."
    return text


def default_of(parameter):
    default = parameter.default
    if parameter.required:
        return "required"
    if default in (None, "") or (default is False and not parameter.secondary_opts):
        return ""
    if isinstance(default, bool):
        default = (parameter.opts if default else parameter.secondary_opts)[0]
    return f"`{default}`"


def table(header, rows):
    def line(cells):
        return "| " + " | ".join(" ".join(c.split()).replace("|", r"\|") for c in cells) + " |\n"

    return "".join([line(header), "|---" * len(header) + "|\n", *map(line, rows)])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
