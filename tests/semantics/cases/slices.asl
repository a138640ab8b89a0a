// == Slices read bitvectors and integers
func main() => integer
begin
    let x = '1011 0010';
    let at: integer = 4;
    println x[7:4], x[at +: 2], x[1], x[3:0, 7:4], (-2)[7:0], 300[4 +: 8]; // prints: 0xb0x30x10x2b0xfe0x12
    println x[at + 4]; // fails
    return 0;
end;

// == The width of a slice is fixed, and its position has no effects
func Next() => integer begin return 0; end;
func f(x: bits(8), any: integer)
begin
    var changing: integer{0..3} = 1;
    - = x[changing +: 2];
    - = x[0 +: changing]; // error: side-effect
    - = x[any:0]; // error: unconstrained-integer
    - = x[Next()]; // error: side-effect
    - = x[TRUE]; // error: type-mismatch
    - = TRUE[0]; // error: type-mismatch
end;

// == Both ends of a range are fixed
func f(x: bits(8))
begin
    var changing: integer{0..3} = 1;
    - = x[changing:0]; // also: side-effect
end;

// == Several slices are assigned at once
func main() => integer
begin
    var x = Zeros{8};
    var at: integer = 2;
    x[7:6, 0, at +: 2] = '10 1 11';
    println x; // prints: 0x8d
    x[3:0, at] = Ones{5}; // fails
    return 0;
end;

// == Assigned slices are disjoint parts of a bitvector
func f()
begin
    var x: bits(8);
    var n: integer;
    x[3:0, 4:3] = Zeros{6}; // error: bad-slice
    x[0 +: 0, 1] = '1'; // error: bad-slice
    x[3:0] = '1'; // error: type-mismatch
    n[0] = '1'; // error: type-mismatch
end;

// == Bitfields name slices, and may nest or have types
type Pair of bits(2) { [1] high };
type Control of bits(8) { [7, 0] ends, [6:3] middle { [3:2] top }, [2:1] pair: Pair };
func main() => integer
begin
    var control: Control = Zeros{8};
    control.ends = '10';
    control.middle.top[0] = '1';
    control.pair.high = '1';
    println control, control.middle.top, control.[pair, ends]; // prints: 0xa40x10xa
    control.[ends, pair] = '01 01';
    println control, (NOT control).pair.high; // prints: 0x230x1
    return 0;
end;

// == Bitfields lie within their type, at constant places
let LATE = 1;
type Outside of bits(4) { [4] a }; // error: bad-bitfield
type Overlapping of bits(4) { [2:0, 1] a }; // error: bad-slice
type Backwards of bits(4) { [0:2] a }; // error: bad-slice
type Twice of bits(4) { [0] a, [1] a }; // error: duplicate-name
type Mistyped of bits(4) { [1:0] a: bits(3) }; // error: bad-bitfield
type Moving of bits(4) { [LATE] a }; // error: bad-bitfield
type Growing of bits(LATE) { [0] a }; // error: side-effect
type Aligned of bits(8) { [5] a, [7:4] inner { [1] a } };
type Misaligned of bits(8) { [4] a, [7:4] inner { [1] a } }; // error: bad-bitfield

// == A bitvector with bitfields satisfies only a type whose fields it has
type Flags of bits(2) { [0] carry };
func f(flags: Flags, both: bits(2) { [0] carry, [1] zero }, other: bits(2) { [1] carry })
begin
    let plain: bits(2) = flags;
    let fewer: Flags = both;
    let moved: Flags = other; // error: type-mismatch
    - = flags.zero; // error: unknown-field
    - = (flags AND flags).carry; // error: unknown-field
end;

// == Fields of records and collections join as bitvectors
type Halves of record { high: bits(4), low: bits(4) };
var Status: collection { n: bit, mode: bits(3) };
func main() => integer
begin
    var halves: Halves;
    halves.[low, high] = '1010 0101';
    Status.[n, mode] = halves.low;
    Status.mode[0] = '1';
    println halves.[high, low], Status.[mode, n]; // prints: 0x5a0x7
    return 0;
end;

// == A collection holds bitvectors, and is never copied
var Status: collection { n: bit };
var Counts: collection { n: integer }; // error: misplaced-collection
let Copy = Status; // error: misplaced-collection
func f()
begin
    - = Status.n;
    let copy = (Status, 1); // error: misplaced-collection
    - = (if TRUE then Status else Status).n; // error: misplaced-collection
end;
