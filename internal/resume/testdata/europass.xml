<?xml version="1.0" encoding="utf-8"?>
<Candidate xmlns="http://www.europass.eu/1.0" xmlns:oa="http://www.openapplications.org/oagis/9" xmlns:hr="http://www.hr-xml.org/3" xmlns:eures="http://www.europass_eures.eu/1.0">
  <CandidatePerson>
    <PersonName><oa:GivenName>Ines</oa:GivenName><hr:FamilyName>Pastor</hr:FamilyName></PersonName>
    <Communication><ChannelCode>Email</ChannelCode><oa:URI>ines@example.pt</oa:URI></Communication>
    <Communication><ChannelCode>Telephone</ChannelCode><CountryDialing>351</CountryDialing><oa:DialNumber>912345678</oa:DialNumber><CountryCode>pt</CountryCode></Communication>
    <Communication><Address type="home"><oa:AddressLine>Rua Nova 3</oa:AddressLine><oa:CityName>Porto</oa:CityName><CountryCode>pt</CountryCode></Address></Communication>
    <hr:BirthDate>1990-02-01</hr:BirthDate>
    <PrimaryLanguageCode name="NORMAL">por</PrimaryLanguageCode>
  </CandidatePerson>
  <CandidateProfile languageCode="en">
    <EmploymentHistory><EmployerHistory>
      <hr:OrganizationName>Douro Pharma</hr:OrganizationName>
      <PositionHistory>
        <PositionTitle typeCode="FREETEXT">Laboratory
          Technician</PositionTitle>
        <eures:EmploymentPeriod>
          <eures:StartDate><hr:FormattedDateTime>2018-06-15</hr:FormattedDateTime></eures:StartDate>
          <hr:CurrentIndicator>true</hr:CurrentIndicator>
        </eures:EmploymentPeriod>
        <oa:Description>&lt;ul&gt;&lt;li&gt;Ran the HPLC assays of every batch&lt;/li&gt;&lt;/ul&gt;</oa:Description>
        <City>Braga</City><Country>pt</Country>
      </PositionHistory>
    </EmployerHistory></EmploymentHistory>
    <EducationHistory><EducationOrganizationAttendance>
      <hr:OrganizationName>University of Minho</hr:OrganizationName>
      <AttendancePeriod><StartDate>2014</StartDate><EndDate>2017</EndDate></AttendancePeriod>
      <EducationDegree><hr:DegreeName>Bachelor in Chemistry</hr:DegreeName></EducationDegree>
    </EducationOrganizationAttendance></EducationHistory>
    <PersonQualifications><PersonCompetency>
      <CompetencyID schemeName="NORMAL">ger</CompetencyID><hr:TaxonomyID>language</hr:TaxonomyID>
      <eures:CompetencyDimension><eures:Score><hr:ScoreText>A2</hr:ScoreText></eures:Score></eures:CompetencyDimension>
    </PersonCompetency></PersonQualifications>
    <DigitalSkills><hr:DigitalSkill>Excel</hr:DigitalSkill><hr:DigitalSkill>LIMS</hr:DigitalSkill></DigitalSkills>
  </CandidateProfile>
</Candidate>
