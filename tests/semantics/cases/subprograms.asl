// == Overloads are chosen by the kinds of their arguments
type Point of record { x: integer };
type Colour of enumeration { Red };
func Kind(x: integer{0..3}) => string begin return "i"; end;
func Kind{N}(x: bits(N)) => string begin return "b"; end;
func Kind(x: Point) => string begin return "p"; end;
func Kind(x: Colour) => string begin return "c"; end;
func Kind(x: (integer, real)) => string begin return "t"; end;
func Kind() => string begin return "-"; end;
pure func Abs(x: boolean) => boolean begin return TRUE; end;
func main() => integer
begin
    println Kind(1), Kind{1}('1'), Kind(Point { x = 1 }), Kind(Red), Kind((1, 1.0)), Kind(); // prints: ibpct-
    println Abs(FALSE), Abs(-1); // prints: TRUE1
    return 0;
end;

// == Overloads differ in more than constraints
func f(x: integer{0}) begin pass; end; // error: clashing-overload
func f(x: integer{1}) begin pass; end; // also: clashing-overload

// == Overloads share their qualifier
pure func f(x: integer) begin pass; end; // error: clashing-overload
func f(x: real) begin pass; end; // also: clashing-overload

// == A call fits what it calls
type Point of record { x: integer };
type Place of Point;
func Get(x: integer{0..3}) => integer begin return x; end;
func Put(p: Point) begin pass; end;
func f(place: Place)
begin
    - = Get(4); // error: type-mismatch
    - = Get(); // error: bad-call
    - = Put(place as Point); // error: bad-call
    Put(place); // error: bad-call
    Get(1); // error: bad-call
    Get(1) = 2; // error: bad-call
    Missing(); // error: undefined-name
    - = Get; // error: undefined-name
end;

// == A return fits its subprogram
func A() begin return 1; end; // error: bad-return
func B() => integer begin return; end; // error: bad-return
func C() => integer{0} begin return 1; end; // error: type-mismatch

// == A wrong result is reported at its return, wherever brackets put it
func f() => bit
begin
    return ( // also: type-mismatch
        '1' :: '1'
    );
end;

// == Every path of a function ends it
type Fault of exception {-};
noreturn func Stop() begin throw Fault {-}; end;
func A(c: boolean) => integer begin if c then return 1; else Stop(); end; end;
func B(n: integer) => integer begin case n of when 0 => return 1; end; end;
func C() => integer begin repeat return 1; until TRUE; end;
func D() => integer begin try return 1; catch when Fault => unreachable; end; end;
func E(c: boolean) => integer begin if c then return 1; end; end; // error: missing-return
func F() => integer begin while TRUE do return 1; end; end; // error: missing-return
func G() => integer begin try return 1; catch when Fault => pass; end; end; // error: missing-return
noreturn func H(c: boolean) begin if c then return; end; Stop(); end; // error: noreturn-returns
noreturn func I() begin - = 1; end; // error: noreturn-returns

// == Qualifiers limit effects
type Fault of exception {-};
var Count: integer;
config SIZE: integer{1..8} = 1;
constant ONE = 1;
pure func A() => integer begin var n: integer = ONE; n = n + 1; assert n == 2; return n; end;
readonly func B() => integer begin return Count + A() + ARBITRARY: integer; end;
pure func C() => integer begin return SIZE; end; // error: side-effect
pure func D() => integer begin return B(); end; // error: side-effect
pure func E() => bit begin return ARBITRARY: bit; end; // error: side-effect
pure func F(x: bits(SIZE)) begin pass; end; // error: side-effect
readonly func G() begin Count = 1; end; // error: side-effect
readonly func H() begin print 1; end; // error: side-effect
readonly func I() begin throw Fault {-}; end; // error: side-effect

// == Recursion stops at its limit
func Depth(n: integer) => integer recurselimit 3
begin
    return if n == 0 then 1 else 1 + Depth(n - 1); // fails
end;
func main() => integer
begin
    println Depth(2); // prints: 3
    return Depth(3);
end;

// == Part of an accessor is changed through its getter and its setter
type Halves of bits(8) { [7:4] high, [3:0] low };
var Registers: array [[2]] of Halves;
accessor R(n: integer) <=> value: Halves
begin
    getter print "g"; return Registers[[n]]; end;
    setter print "s"; Registers[[n]] = value; end;
end;
func main() => integer
begin
    R(1) = Ones{8};
    R(1).high[1:0] = '00';
    R(0).[low, high] = R(1);
    println R(0); // prints: sgsggsg0xfc
    return 0;
end;

// == An implementation takes the place of its impdef
impdef func Vendor() => string begin return "default"; end;
impdef func Version() => integer begin return 1; end;
implementation func Vendor() => string begin return "ours"; end;
func main() => integer
begin
    println Vendor(), Version(); // prints: ours1
    return 0;
end;

// == An implementation is written just as one impdef is
impdef func A(x: integer) begin pass; end;
implementation func A(y: integer) begin pass; end; // error: bad-override
implementation func B() begin pass; end; // error: bad-override
impdef func C() begin - = missing; end; // error: undefined-name

// == An impdef has one implementation
impdef func A() begin pass; end;
implementation func A() begin pass; end; // error: bad-override
implementation func A() begin pass; end; // also: bad-override
