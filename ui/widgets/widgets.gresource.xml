<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/spinodal/Spinodal">
    <file alias="export_dialog.ui">dialogs/export_dialog.ui</file>
    <file alias="plot_pane.ui">window/plot_pane.ui</file>
    <file>style.css</file>
    <file alias="window.ui">window/window.ui</file>
  </gresource>
  <gresource prefix="/org/spinodal/Spinodal/icons/scalable/apps">
    <file alias="org.spinodal.Spinodal.svg">icons/org.spinodal.Spinodal.svg</file>
  </gresource>
</gresources>
