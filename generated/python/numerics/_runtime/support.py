"""What generated code knows as `asl`."""

# ruff: noqa: F401, F403, UP029

from builtins import max

from .aggregates import LOCAL, Record, array_of, bad_index, element_at, fill, filled, holder, unlike
from .checks import Recursion, exceeded, fail, failed, narrow, same
from .errors import Thrown
from .linking import linked
from .primitives import *
from .shapes import BOOLEAN, REAL, STRING, Array, Bits, Enumeration, Integer, Tuple, record
from .signatures import Late, State, typed
from .tables import Decoder, Memo, dense
from .wide import bit, with_bit

new = object.__new__
