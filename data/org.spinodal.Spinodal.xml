<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-spinodal+json">
    <comment>Spinodal session or lesson</comment>
    <sub-class-of type="application/json"/>
    <!-- Below the weight of plain JSON, so that only the contents can claim a file. -->
    <glob pattern="*.json" weight="40"/>
    <magic priority="80">
      <match type="string" offset="0:64" value="&quot;format&quot;: &quot;spinodal"/>
    </magic>
  </mime-type>
</mime-info>
