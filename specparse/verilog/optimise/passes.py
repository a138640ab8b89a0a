"""The passes between elaboration and printing, in order."""

from specparse.verilog.netlist.module import Netlist
from specparse.verilog.optimise.expand import expand

PASSES = (expand,)


def optimise(netlist: Netlist) -> Netlist:
    for rewrite in PASSES:
        netlist = rewrite(netlist)
    return netlist
