"""What goes into the frozen program. installer.spec reads this."""

import re
import sys

from _environment import VERSION

APP_ID = "org.tessera.Tessera"
# Optional parts of the libraries, among them everything that could open a connection.
UNUSED_MODULES = """PySide6.QtNetwork PySide6.QtQml PySide6.QtQuick PySide6.QtDBus PySide6.QtUiTools _ssl ssl
    huggingface_hub hf_xet requests urllib3 tkinter readline curses sqlite3 setuptools pkg_resources
    pytest yaml psutil pygments rich click pydantic mypy PIL scipy matplotlib pyqtgraph.opengl
    pyqtgraph.examples numpy.f2py numpy.testing google""".split()  # noqa: SIM905
_UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|Qt6?(Network|Qml|Quick|Pdf|EglFS|EglFs|VirtualKeyboard)"
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations|xcbglintegrations|wayland-graphics\S*)/"
    r"|platforms/(lib)?q(eglfs|vnc|linuxfb|minimal|vkkhrdisplay|direct2d)|libqgtk3|imageformats/(lib)?q(?!svg|ico)"
    r"|pyqtgraph/(colors/maps|examples)/|libreadline|libtinfo"
    # Windows 10 has its own, and under Wine these are stand-ins.
    r"|(^|/)(icu\w*|ucrtbase|api-ms-win-[\w-]*|bcryptprimitives)\.dll$",
    re.IGNORECASE,
)
_SYSTEM_LIBRARY = re.compile(r"(/usr)?/lib(64)?/([\w-]+/)?lib[^/]*")
# Linux's own libraries must match its drivers and fonts. These few are small and often not installed.
_BUNDLED_SYSTEM_LIBRARIES = re.compile(
    r"python|lib(ffi|bz2|lzma|crypto|expat|uuid|xcb-(cursor|icccm|keysyms|image|render-util|util))\."
)
_US_ENGLISH = 0x0409
_UNICODE_CODE_PAGE = 1200
_MAC_TYPES = {
    "Editor": ["public.plain-text", "net.daringfireball.markdown"],
    "Viewer": [
        "org.openxmlformats.wordprocessingml.document", "org.oasis-open.opendocument.text", "public.rtf",
        "com.adobe.pdf", "org.idpf.epub-container", "public.html", "public.folder",
    ],
}  # fmt: skip
MAC_INFO = {
    "CFBundleExecutable": "Tessera",
    "CFBundleVersion": VERSION,
    "LSBackgroundOnly": False,  # PyInstaller would set it, on account of the console program
    "LSMinimumSystemVersion": "13.0",
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Document",
            "CFBundleTypeRole": role,
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": types,
        }
        for role, types in _MAC_TYPES.items()
    ],
}


def is_system(source: str) -> bool:
    """Whether a file comes from Linux's own library folders."""
    return sys.platform == "linux" and bool(_SYSTEM_LIBRARY.fullmatch(source))


def is_needed(name: str, source: str) -> bool:
    """Whether to ship a file, given its name in the frozen program and where it comes from."""
    if is_system(source) and not _BUNDLED_SYSTEM_LIBRARIES.search(name):
        return False
    return not _UNUSED_FILES.search(name.replace("\\", "/"))


def windows_version(program: str) -> object:
    """What Windows shows under a program's Properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    fields = {
        "ProductName": "Tessera",
        "FileDescription": "Tessera",
        "CompanyName": "The Tessera developers",
        "LegalCopyright": "MIT licence",
        "FileVersion": VERSION,
        "ProductVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
    }
    strings = [info.StringStruct(name, value) for name, value in fields.items()]
    table = info.StringTable(f"{_US_ENGLISH:04X}{_UNICODE_CODE_PAGE:04X}", strings)
    translation = info.VarStruct("Translation", [_US_ENGLISH, _UNICODE_CODE_PAGE])
    sections = [info.StringFileInfo([table]), info.VarFileInfo([translation])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), sections)
