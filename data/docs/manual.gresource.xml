<?xml version="1.0" encoding="UTF-8"?>
<!-- The manual as Help shows it, with its pages in this order. -->
<gresources>
  <gresource prefix="/org/spinodal/docs">
    <file>manual.gresource.xml</file>
    <file>getting-started.md</file>
    <file>window.md</file>
    <file>views.md</file>
    <file>gallery.md</file>
    <file>papers.md</file>
    <file>theory.md</file>
    <file>simulation.md</file>
    <file>gallery/binary-perceptron.png</file>
    <file>gallery/full-freezing.png</file>
    <file>gallery/full-plateau.png</file>
    <file>gallery/full-specialisation.png</file>
    <file>gallery/larger-n.png</file>
    <file>gallery/loop.png</file>
    <file>gallery/parity-binary.png</file>
    <file>gallery/parity-histogram.png</file>
    <file>gallery/parity-memorisation.png</file>
    <file>gallery/parity-overlap.png</file>
    <file>gallery/parity-slowing.png</file>
    <file>gallery/parity-three.png</file>
    <file>gallery/perceptron.png</file>
    <file>gallery/rote-learning.png</file>
    <file>gallery/tree-hysteresis.png</file>
    <file>gallery/tree-phase-diagram.png</file>
    <file>gallery/tree-spherical.png</file>
    <file>gallery/view-landscape.png</file>
    <file>command-line.md</file>
    <file>files.md</file>
    <file>clusters.md</file>
    <file>limits.md</file>
    <file>performance.md</file>
    <file>architecture.md</file>
  </gresource>
</gresources>
