<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/spinodal">
    <file>handout.css</file>
    <file>handout.js</file>
  </gresource>
</gresources>
