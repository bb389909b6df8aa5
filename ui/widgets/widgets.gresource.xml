<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/spinodal/Spinodal">
    <file>export_dialog.ui</file>
    <file>lesson_editor.ui</file>
    <file>stage.ui</file>
    <file>style.css</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/spinodal/Spinodal/icons/scalable/apps">
    <file alias="org.spinodal.Spinodal.svg">icons/org.spinodal.Spinodal.svg</file>
  </gresource>
</gresources>
