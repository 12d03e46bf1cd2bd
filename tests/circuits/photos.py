"""Small pictures, as cameras and scanners save them."""

import struct
import zlib
from io import BytesIO

from PIL import ExifTags, Image, ImageDraw

RED, GREEN, BLUE, WHITE = (220, 30, 30), (30, 160, 60), (30, 60, 220), (255, 255, 255)


def art(size=(240, 160), top_left=RED):
    """Each quarter has its own colour, so that any turn or mirroring shows."""
    image, (x, y) = Image.new("RGB", size, WHITE), (size[0] // 2, size[1] // 2)
    draw = ImageDraw.Draw(image)
    for box, colour in ((0, 0, x, y), top_left), ((x, 0, 2 * x, y), GREEN), ((0, y, x, 2 * y), BLUE):
        draw.rectangle(box, colour)
    return image


def photo(image=None, kind="PNG", **options):
    (image or art()).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def camera_notes(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Secret"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (45.0, 37.0, 14.0)}
    return exif


def claiming(width, height):
    """A tiny PNG whose header says that it is this large."""
    data, header = photo(), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
