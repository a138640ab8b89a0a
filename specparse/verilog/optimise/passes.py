"""The passes between elaboration and printing, in order."""

from specparse.verilog.netlist.module import Netlist
from specparse.verilog.optimise.balance import balance
from specparse.verilog.optimise.carries import shorten_carries
from specparse.verilog.optimise.comparisons import simplify_comparisons
from specparse.verilog.optimise.expand import expand
from specparse.verilog.optimise.merge import merge
from specparse.verilog.optimise.share import share
from specparse.verilog.schedule.split import split_slow_cells

PASSES = (merge, simplify_comparisons, share, balance, expand, merge, shorten_carries)


def optimise(netlist: Netlist, stages: int = 0) -> Netlist:
    for rewrite in PASSES:
        netlist = rewrite(netlist)
    return split_slow_cells(netlist, stages) if stages else netlist
