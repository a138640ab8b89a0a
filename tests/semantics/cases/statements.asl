// == Locals cannot hide each other or globals, and end with their block
var Count: integer;
func f(arg: integer)
begin
    if TRUE then let inner = 1; end;
    let inner = 2;
    let arg = 1; // error: duplicate-name
    let Count = 1; // error: duplicate-name
    let (a, a) = (1, 2); // error: duplicate-name
    let (b, c) = (1, 2, 3); // error: type-mismatch
    for inner = 0 to 1 do pass; end; // error: duplicate-name
    for i = 0 to 1 do pass; end;
    - = i; // error: undefined-name
    let f = 1;
end;

// == Only a var can be assigned
constant FIXED = 1;
type Colour of enumeration { Red };
func f(arg: integer)
begin
    let once = 1;
    var pair = (1, 2);
    once = 1; // error: immutable-target
    arg = 1; // error: immutable-target
    FIXED = 1; // error: immutable-target
    Red = Red; // error: immutable-target
    for i = 0 to 1 do i = 1; end; // error: immutable-target
    pair.item0 = 1; // error: immutable-target
    pair = 1; // error: type-mismatch
    (pair, -) = 1; // error: type-mismatch
end;

// == Tuples are unpacked after all their items have run
type Point of record { x: integer, y: integer };
func main() => integer
begin
    var (a, -, b): (integer, bit, integer) = (1, '0', 2);
    (a, b) = (b, a);
    var p: Point;
    p.(y, -, x) = (a, 0, b);
    println a, b, p.x, p.y; // prints: 2112
    return 0;
end;

// == The value runs before the target's index, and fields in the order written
type Point of record { x: integer, y: integer };
func Say(n: integer) => integer begin print n; return n; end;
func main() => integer
begin
    var a: array [[3]] of integer;
    a[[Say(1)]] = Say(2);
    let p = Point { y = Say(3), x = Say(4) };
    - = Min(Say(5), Say(6)) + Say(7);
    - = LSL(Say(8)[3:0], Say(9));
    println " ", a[[1]], p.x; // prints: 213456789 24
    return 0;
end;

// == Each step of a target is read, changed and put back
var Grid: array [[2]] of array [[2]] of bits(4);
var Word: bits(8);
func Row() => integer begin print "r"; Grid[[0]][[0]] = '1111'; return 1; end;
func Nibble() => bits(4) begin Word = Ones{8}; return '0000'; end;
func main() => integer
begin
    Grid[[Row()]][[0]][1] = '1';
    Word[3:0] = Nibble();
    println Grid[[0]][[0]], Grid[[1]][[0]], Word; // prints: rrr0xf0x20xf0
    return 0;
end;

// == Patterns
type Colour of enumeration { Red, Green, Blue };
func Kind(n: integer) => string
begin
    case n of
        when 1, 3..4 => return "a";
        when <= 0 where n != -5 => return "b";
        when >= 10 => return "c";
        when !{5} => return "d";
        otherwise => return "e";
    end;
end;
func main() => integer
begin
    println Kind(4), Kind(0), Kind(11), Kind(-5), Kind(5); // prints: abcde
    println '101' == '1x1', '101' != '1(1)1', Red IN !{Green, Blue}, 0.5 IN {0.0..1.0}, 3 IN {-}; // prints: TRUEFALSETRUETRUETRUE
    case Blue of // fails
        when Red => pass;
    end;
    return 0;
end;

// == A pattern has its subject's type, and does not vary
func f(n: integer, x: bits(2))
begin
    var changing: integer;
    - = n IN {'1'}; // error: bad-pattern
    - = x IN {'1x1'}; // error: bad-pattern
    - = x IN {'101'}; // error: bad-pattern
    - = x IN {'00'..'11'}; // error: bad-pattern
    - = n IN {changing}; // error: side-effect
    case n of when 1 where 2 => pass; end; // error: type-mismatch
end;

// == Loops stop at their limits
func main() => integer
begin
    var n: integer = 0;
    for i = 3 downto 1 looplimit 3 do print i; end;
    repeat n = n + 1; until n == 2 looplimit 2;
    println n; // prints: 3212
    while TRUE looplimit 2 do n = n + 1; end; // fails
    return 0;
end;

// == Conditions, bounds and limits have their own types
func Next() => integer begin return 0; end;
func f(any: integer)
begin
    if 1 then pass; end; // error: type-mismatch
    while 1 do pass; end; // error: type-mismatch
    repeat pass; until 1; // error: type-mismatch
    assert 1; // error: type-mismatch
    assert Next() == 0; // error: side-effect
    for i = 0.0 to 1 do pass; end; // error: type-mismatch
    for i = 0 to Next() do pass; end; // error: side-effect
    while TRUE looplimit any do pass; end; // error: unconstrained-integer
    pragma hint missing; // error: undefined-name
end;

// == An assertion fails at its condition, inside any brackets
func main() => integer
begin
    assert (
        1 + 1 == 3 // fails
    );
    return 0;
end;

// == Exceptions are caught by the name of their type
type Fault of exception { code: integer };
type Trap of Fault;
func main() => integer
begin
    try
        try throw Trap { code = 7 }; catch when Fault => println "fault"; end;
    catch
        when caught: Trap => println caught.code; // prints: 7
    end;
    try throw Fault { code = 1 }; catch when Trap => pass; otherwise => println "other"; end; // prints: other
    return 0;
end;

// == Only exceptions are thrown and caught
type Point of record { x: integer };
func f()
begin
    throw Point { x = 1 }; // error: type-mismatch
    try pass; catch when Point => pass; end; // error: type-mismatch
end;

// == A case reads a name in brackets only once
var mode: integer = 0;
func Switch() => boolean begin mode = 1; return FALSE; end;
func main() => integer
begin
    case (mode) of
        when 0 where Switch() => pass;
        when 1 => println "again";
        otherwise => println "once"; // prints: once
    end;
    return 0;
end;

// == Zero may be halved any number of times
func main() => integer
begin
    var x = 0.0;
    for i = 1 to 20000 do x = x * 2.0 ^ -1000; end;
    println x; // prints: 0
    return 0;
end;
