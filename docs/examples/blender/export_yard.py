"""Builds a small yard in Blender, and exports it as a level.

    blender --background --factory-startup --python-exit-code 1 \\
        --python export_yard.py -- yard.glb

Each step is one that a designer takes in the editor. Blender has Z up, and its +Y is a
character's forward.
"""
import math
import sys
from typing import Any

import bpy

Triple = tuple[float, float, float]
Property = str | float | bool


def describe(name: str, properties: dict[str, Property]) -> Any:
    """Names the object that was just added, and sets its custom properties."""
    added = bpy.context.object
    added.name = name
    for key, value in properties.items():
        added[key] = value
    return added


def cube(name: str, center: Triple, size: Triple, **properties: Property) -> Any:
    bpy.ops.mesh.primitive_cube_add(size=1, location=center)
    added = describe(name, properties)
    added.scale = size
    return added


def empty(name: str, position: Triple, yaw: float, **properties: Property) -> Any:
    bpy.ops.object.empty_add(location=position, rotation=(0, 0, math.radians(yaw)))
    return describe(name, properties)


def build() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    cube("Floor", (0, 0, -0.5), (40, 40, 1))
    cube("Tower", (0, 12, 2), (8, 6, 4))
    rink = cube("Rink", (-10, 0, 0.05), (8, 8, 0.1))
    rink.data.materials.append(bpy.data.materials.new("ice"))

    empty("Start", (0, -4, 0), 0, surefoot="spawn")
    empty("Roof", (0, 13, 4), 135, surefoot="marker", team="red")
    cube("Gate", (8, 0, 1.5), (3, 0.1, 3), surefoot="volume", teleport_to="Roof")
    cube("Rungs", (-3, 8.75, 2), (1, 0.5, 4), surefoot="volume", ladder=True)
    cube("Lava", (14, 14, 0.1), (4, 4, 0.2), surefoot="volume", kill=True)
    cube("Tank", (12, -12, 1), (6, 6, 2), surefoot="water")
    cube("Reference", (0, -2, 0.9), (0.7, 0.7, 1.8), surefoot="ignore")

    # Tipped towards the tower, so that it throws that way.
    bpy.ops.mesh.primitive_cylinder_add(vertices=8, radius=1, depth=0.5, location=(0, 3, 0.25),
                                        rotation=(math.radians(-20), 0, 0))
    describe("Pad", {"surefoot": "volume", "launch": 16})

    moon = empty("Moon", (-12, 12, 4), 0, surefoot="volume")
    moon.empty_display_type = "CUBE"
    moon.scale = (4, 4, 4)
    moon["scale.gravity"] = 0.25


def main() -> None:
    if sys.argv[-2:-1] != ["--"]:
        sys.exit("give the file to write after --, as in: -- yard.glb")
    build()
    # Without export_extras, which is off by default, every volume would be a wall.
    bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_extras=True, export_normals=False,
                              export_texcoords=False)


if __name__ == "__main__":
    main()
