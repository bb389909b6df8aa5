<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/spinodal/presets">
    <file>index.txt</file>
    <file>perceptron.json</file>
    <file>binary-perceptron.json</file>
    <file>loop.json</file>
    <file>larger-n.json</file>
    <file>rote-learning.json</file>
    <file>capacity.json</file>
    <file>cooling.json</file>
    <file>waiting.json</file>
    <file>measured-landscape.json</file>
    <file>race.json</file>
    <file>glass.json</file>
    <file>hard-phase.json</file>
    <file>noisy-teacher.json</file>
    <file>parity-queries.json</file>
    <file>tree-hysteresis.json</file>
    <file>tree-phase-diagram.json</file>
    <file>tree-spherical.json</file>
    <file>full-plateau.json</file>
    <file>full-freezing.json</file>
    <file>full-specialisation.json</file>
    <file>parity-memorisation.json</file>
    <file>parity-overlap.json</file>
    <file>parity-histogram.json</file>
    <file>parity-slowing.json</file>
    <file>parity-random-labels.json</file>
    <file>parity-binary.json</file>
    <file>parity-three.json</file>
  </gresource>
  <gresource prefix="/org/spinodal/lessons">
    <file alias="index.txt">../lessons/index.txt</file>
    <file alias="learning.json">../lessons/learning.json</file>
    <file alias="stuck.json">../lessons/stuck.json</file>
    <file alias="memorising.json">../lessons/memorising.json</file>
    <file alias="learners.json">../lessons/learners.json</file>
  </gresource>
</gresources>
