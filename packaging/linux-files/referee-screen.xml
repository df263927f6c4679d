<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-referee-screen-campaign">
    <comment>Referee Screen campaign</comment>
    <icon name="referee-screen"/>
    <glob pattern="*.campaign"/>
  </mime-type>
</mime-info>
