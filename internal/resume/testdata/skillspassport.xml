<?xml version="1.0"?>
<SkillsPassport xmlns="http://europass.cedefop.europa.eu/Europass" locale="en">
  <LearnerInfo>
    <Identification>
      <PersonName><FirstName>Nikos</FirstName><Surname>Dimas</Surname></PersonName>
      <ContactInfo>
        <Address><Contact><AddressLine>5 Odos Ermou</AddressLine><Municipality>Athens</Municipality><Country><Code>EL</Code></Country></Contact></Address>
        <Email><Contact>nikos@example.gr</Contact></Email>
      </ContactInfo>
    </Identification>
    <Headline><Type><Code>job_applied_for</Code></Type><Description><Label>Head Chef</Label></Description></Headline>
    <WorkExperienceList><WorkExperience>
      <Period><From year="2016" month="--04"/><To year="2024" month="--03"/></Period>
      <Position><Label>Sous Chef</Label></Position>
      <Activities>Ran the pass of a kitchen of twelve</Activities>
      <Employer><Name>Hotel Aigli</Name></Employer>
    </WorkExperience></WorkExperienceList>
    <Skills><Linguistic>
      <MotherTongueList><MotherTongue><Description><Code>el</Code><Label>Greek</Label></Description></MotherTongue></MotherTongueList>
      <ForeignLanguageList><ForeignLanguage><Description><Code>fr</Code></Description>
        <ProficiencyLevel><Listening>B2</Listening><Reading>C1</Reading><Writing>B1</Writing></ProficiencyLevel>
      </ForeignLanguage></ForeignLanguageList>
    </Linguistic></Skills>
  </LearnerInfo>
</SkillsPassport>
