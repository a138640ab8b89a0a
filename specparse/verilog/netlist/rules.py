"""Local simplifications, tried as each node is made."""

from __future__ import annotations

from collections.abc import Callable

from specparse.verilog.netlist.nodes import Kind, Node

RULES: dict[Kind, Callable[..., Node | None]] = {}
