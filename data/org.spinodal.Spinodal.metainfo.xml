<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.spinodal.Spinodal</id>
  <name>Spinodal</name>
  <summary>Watch the phase transitions of learning</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Spinodal is a laboratory for the statistical mechanics of learning. A student network learns
      a teacher's rule from examples, and its generalisation error is plotted as the simulation
      runs, beside the analytic curves. The student can be seen stuck in a metastable state, and
      then jumping out of it.
    </p>
    <ul>
      <li>Perceptrons, committee machines and parity machines, with binary or spherical weights</li>
      <li>Replica, annealed and high-temperature theory, phase diagrams and free energies</li>
      <li>Ready scenes and a presentation mode for lectures</li>
      <li>Figures in PDF, SVG and PNG, and data in CSV</li>
      <li>A command-line program for scripts and clusters</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.spinodal.Spinodal.desktop</launchable>
  <provides>
    <binary>spinodal</binary>
    <binary>spinodal-cli</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <releases>
    <release version="1.2" date="2026-12-30"/>
    <release version="1.1" date="2026-12-29"/>
    <release version="1.0" date="2026-12-25"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
