<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-spinodal+json">
    <comment>Spinodal session or lesson</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.json"/>
    <magic priority="80">
      <match type="string" offset="0:64" value="&quot;format&quot;: &quot;spinodal"/>
    </magic>
  </mime-type>
</mime-info>
