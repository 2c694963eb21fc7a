"""Contrast as WCAG 2 defines it, and colours as a colour-blind reader sees them."""

import numpy as np

# Machado, Oliveira and Fernandes's matrices for linear RGB, at full severity.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": np.array(
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]
    ),
    "deuteranopia": np.array(
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]
    ),
    "tritanopia": np.array(
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]]
    ),
}
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_TO_CONES = np.array(
    [[0.412221, 0.536333, 0.051446], [0.211903, 0.680700, 0.107397], [0.088302, 0.281719, 0.629979]]
)
_TO_OKLAB = np.array(
    [[0.210454, 0.793618, -0.004072], [1.977998, -2.428592, 0.450594], [0.025904, 0.782772, -0.808676]]
)


def _seen(colour, vision):
    """The linear RGB of a colour such as "#ffeedd", to this kind of eye."""
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return np.clip(VISIONS[vision] @ linear, 0, 1)


def contrast(one, other, vision="usual"):
    darker, lighter = sorted(_LUMINANCE @ _seen(colour, vision) for colour in (one, other))
    return float((lighter + 0.05) / (darker + 0.05))


def difference(one, other, vision="usual"):
    """The distance in Oklab, where black to white is 100 and about 2 can just be seen."""
    first, second = (_TO_OKLAB @ np.cbrt(_TO_CONES @ _seen(colour, vision)) for colour in (one, other))
    return float(100 * np.linalg.norm(first - second))
