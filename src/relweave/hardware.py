"""What the machine can do."""

import torch

_MATRIX_INSTRUCTIONS = ("avx512_bf16", "amx_bf16", "avx_vnni", "avx512_vnni", "amx_int8", "dot", "i8mm")


def default_device() -> torch.device:
    """The accelerator, if one is usable, and else the CPU."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the device has bfloat16 instructions. Emulated bfloat16 is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    features = torch.cpu.get_capabilities()
    return device.type == "cpu" and bool(features.get("avx512_bf16") or features.get("amx_bf16"))


def hardware_kind(device: torch.device) -> str:
    """Name the device, and those of its instructions that decide which backend is the fastest."""
    if device.type != "cpu":
        return f"{device.type} bfloat16" if has_bfloat16(device) else device.type
    features = torch.cpu.get_capabilities()
    return " ".join([features["architecture"], *filter(features.get, _MATRIX_INSTRUCTIONS)])
