cv:
  name: Mina Okoro
  location: Toronto, Canada
  email: mina@example.com
  phone: tel:+1-416-555-0100
  social_networks:
    - network: GitHub
      username: minao
  sections:
    summary:
      - Builds **pricing** models for insurers.
    where_it_happened:
      - company: Baker Cook
        position: Actuary
        location: Toronto, ON
        start_date: 2020-03
        end_date: present
        highlights:
          - Priced motor policies in R
    education:
      - institution: Lakeside University
        area: Statistics
        degree: BS
        start_date: 2015
        end_date: 2019
    technologies:
      - label: Languages
        details: Python, SQL
design:
  theme: classic
