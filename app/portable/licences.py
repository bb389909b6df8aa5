"""licences.py PREFIX FOLDER FILE...

Copies into FOLDER the licences of the conda packages in PREFIX that the FILEs come from, and prints
a line for each package. A file of no package, or a package with no licence text, is an error.
"""
import json
import shutil
import sys
from pathlib import Path

prefix, folder, *files = (Path(word).resolve() for word in sys.argv[1:])
packages = {}
for path in prefix.glob("conda-meta/*.json"):
    package = json.loads(path.read_text())
    packages[package["name"]] = package
owners = {prefix / file: name for name, package in packages.items() for file in package["files"]}


def licence_texts(name):
    return Path(packages[name]["extracted_package_dir"], "info/licenses")


# These packages keep their texts elsewhere.
ELSEWHERE = {
    "libfreetype6": licence_texts("freetype"),
    "libgcc": prefix / "share/licenses/gcc-libs",
    "libstdcxx": prefix / "share/licenses/libstdc++",
}

for name in sorted({owners[file] for file in files}):
    shutil.copytree(ELSEWHERE.get(name, licence_texts(name)), folder / name)
    print(f"{name} {packages[name]['version']}: {packages[name]['license']}")
