<?xml version="1.0" encoding="UTF-8"?>
<!-- Scenes are listed in this order: the lecture first, then the papers. -->
<gresources>
  <gresource prefix="/org/spinodal/presets">
    <file>presets.gresource.xml</file>
    <file>loop.json</file>
  </gresource>
</gresources>
