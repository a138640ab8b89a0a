"""Seeded arguments for post-processing, in vector-file form. Some are illegal on purpose."""

OUTPUT_TYPES = {
    "FP32": (0, 27, 38),
    "FP16": (1, 4, 5, 32, 33),
    "BF16": (16, 34, 35, 36, 39),
    "E4M3": (26, 37),
    "HiF8": (25, 28),
    "S16": (12, 13, 19, 20),
    "S8": (2, 3, 23, 24),
    "S4X2": (17, 18),
    "S32": (0,),
    "U32": (0,),
}
MODES = [(mode, name) for name, modes in OUTPUT_TYPES.items() for mode in modes]
ALL_TYPES = [
    *OUTPUT_TYPES,
    *("FP64", "TF32", "HF32", "E5M2", "E3M2", "E2M3", "E2M1X2", "E1M2X2", "E8M0", "HiF4X2"),
    *("S64", "U64", "U16", "U8", "U4X2"),
]
ROUNDING_MODES = ("RNE", "RTM", "RTP", "RTZ", "RNA", "RTO", "RHB")

# The least negative number, the infinities and the NaNs of the formats of each width.
LANDMARKS = {
    4: (0x8,),
    8: (0x20, 0x6F, 0x7C, 0x7E, 0x7F),
    16: (0x7C00, 0x7E00, 0x7F80, 0x7FC0),
    32: (0x7F80_0000, 0x7FC0_0000, 0x7FA0_0000, 0x0080_0000),
    64: (0x7FF0 << 48, 0x7FF8 << 48),
}


def sparse(rng, width):
    """Bits that end in a run of zeros or of ones, so that ties and carries are common."""
    run = rng.randrange(width + 1)
    return rng.getrandbits(width) >> run << run | rng.choice((0, 0, 1, 2**run - 1)) % 2**width


def float_pattern(rng, fraction_bits):
    """A pattern with an 8-bit exponent, most often within the range of the narrow formats."""
    exponent = rng.choice((rng.randrange(256), rng.randrange(100, 146), rng.randrange(120, 136)))
    return (rng.getrandbits(1) << 8 | exponent) << fraction_bits | sparse(rng, fraction_bits)


def element(rng):
    width = rng.choice((4, 8, 16, 32, 32, 32, 64))
    landmark = rng.choice((0, *LANDMARKS[width])) | rng.getrandbits(1) << width - 1
    near_landmark = (landmark + rng.choice((0, 0, 0, 1, -1))) % 2**width
    small = rng.choice((1, -1)) * sparse(rng, rng.randrange(1, 32)) % 2**32
    value = rng.choice((near_landmark, small, float_pattern(rng, 23), float_pattern(rng, 23)))
    return value | rng.choice((0, 0, 0, rng.getrandbits(32) << 32))


def multiplier(rng):
    return rng.choice((0x1FC00, float_pattern(rng, 10), float_pattern(rng, 10), sparse(rng, 19)))


def post_process(rng):
    mode, output_type = rng.choice(MODES)
    if rng.random() < 0.5:
        mode, output_type = rng.choice((0, mode, 27, rng.randrange(64))), rng.choice(ALL_TYPES)
    return {
        "value": element(rng),
        "pre_quant_mode": mode,
        "relu_mode": rng.choice((0, 1, 2, rng.randrange(8))),
        "group_n_code": rng.randrange(16),
        "output_type": f"TileDataType_{output_type}",
        "quant_param": rng.choice((0, rng.getrandbits(32))) << 32 | multiplier(rng) << 13,
        "relu_param": rng.getrandbits(45) << 19 | multiplier(rng),
        "control": {
            "rounding_mode": f"NumericRound_{rng.choice(ROUNDING_MODES)}",
            "saturating": rng.random() < 0.5,
        },
    }


def reduction_step(rng):
    current = element(rng)
    flipped = current ^ 1 << rng.choice((0, 3, 5, 7, 15, 31, 40, 63))
    return {
        "current": current,
        "candidate": rng.choice((element(rng), element(rng), flipped)),
        "max_abs": rng.random() < 0.5,
        "data_type": f"TileDataType_{rng.choice(ALL_TYPES)}",
    }


def c_scale(rng):
    return {"value": element(rng), "exponent": rng.randrange(256)}


GENERATORS = {
    "TileProfileMatrixPostProcessWithFlags": post_process,
    "TileProfileMatrixReductionStepWithFlags": reduction_step,
    "TileProfileMatrixCScale": c_scale,
}
