<?xml version="1.0" encoding="UTF-8"?>
<!-- The manual as Help shows it, with its pages in this order. -->
<gresources>
  <gresource prefix="/org/spinodal/docs">
    <file>manual.gresource.xml</file>
    <file>getting-started.md</file>
    <file>window.md</file>
  </gresource>
</gresources>
