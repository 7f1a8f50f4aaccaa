package occupation

import (
	"strings"
	"testing"

	"jobsift/internal/document"
	"jobsift/internal/language"
)

func TestTitlesInEveryLanguage(t *testing.T) {
	// pt | es | de | fr | nl | it | pl | sv
	for want, titles := range map[string]string{
		"Software Engineer": "Desenvolvedora de Software|Programador/a|Softwareentwicklerin|Développeuse logiciel H/F|" +
			"Medior Softwareontwikkelaar|Sviluppatrice software|Starszy Programista|Erfaren systemutvecklare",
		"Registered Nurse": "Enfermeira|Enfermero/a|Pflegefachkraft (m/w/d)|Infirmier / Infirmière|" +
			"Verpleegkundige|Infermiera|Pielęgniarka|Legitimerad sjuksköterska",
		"Truck Driver": "Motorista de caminhão|Conductora de camión|LKW-Fahrer|Conducteur de poids lourd|" +
			"Vrachtwagenchauffeur CE|Autista patente CE|Kierowca C+E|Lastbilsförare",
		"Warehouse Worker": "Auxiliar de armazém|Moza de almacén|Lagermitarbeiterin|Magasinière|" +
			"Magazijnmedewerker|Addetta al magazzino|Pracownik magazynu|Lagermedarbetare",
		"Project Manager": "Gerente de Projetos|Jefa de proyecto|Projektleiterin|Cheffe de projet|" +
			"Projectleider|Responsabile di progetto|Kierownik projektu|Projektledare",
		"Payroll Specialist": "Analista de Folha de Pagamento|Técnica de nóminas|Sachbearbeiter Entgeltabrechnung|Gestionnaire de paie|" +
			"Medewerker salarisadministratie|Addetto paghe e contributi|Specjalistka ds. płac|Lönespecialist",
		"Forklift Operator": "Operador de Empilhadeira|Carretillera|Staplerfahrer/in|Cariste|" +
			"Reachtruckchauffeur|Carrellista|Operator wózka widłowego|Truckförare",
		"Quality Inspector": "Inspetor de Qualidade|Inspectora de calidad|Qualitätsprüfer|Contrôleur qualité|" +
			"Kwaliteitsinspecteur|Addetto controllo qualità|Kontroler jakości|Kvalitetskontrollant",
		"Sales Manager": "Gerente de Vendas|Directora de ventas|Vertriebsleiter|Directrice commerciale|" +
			"Verkoopleider|Responsabile vendite|Dyrektor sprzedaży|Försäljningschef",
		"Data Analyst": "Analista de Dados|Analista de datos|Datenanalystin|Analyste de données|" +
			"Data-analist|Analista dati|Analityk danych|Dataanalytiker",
		"Customer Service Representative": "Agente de Atendimento ao Cliente|Agente de atención al cliente|Mitarbeiter Kundenservice|" +
			"Conseillère service client|Medewerker klantenservice|Addetto servizio clienti|Specjalista ds. obsługi klienta|Kundtjänstmedarbetare",
		"Waiter": "Garçonete|Camarera|Kellnerin|Serveuse|Serveerster|Cameriera di sala|Kelnerka|Servitris",
		"Field Service Technician": "Técnico de campo|Técnica de servicio|Servicetechniker|Technicien de terrain|Servicemonteur|" +
			"Tecnico riparazione|Technik serwisu|Servicetekniker",
		"Cook": "Cozinheira|Cocinero/a|Köchin|Cuisinière|Zelfstandig werkend kok|Cuoca|Kucharz / Kucharka|Kock",
	} {
		for title := range strings.SplitSeq(titles, "|") {
			if got := Classify(title, "", nil); len(got) == 0 || got[0].Name != want || got[0].Weight < strongWeight {
				t.Errorf("%q is %v, want %s", title, got, want)
			}
		}
	}
}

func TestWhatIsNotUnderstoodStaysUnknown(t *testing.T) {
	// Hungarian, Finnish, Czech, Turkish and Lithuanian, which have no folder.
	for _, title := range []string{"Programozó", "Projektipäällikkö", "Skladník", "Muhasebe Uzmanı", "Vairuotojas", "Sairaanhoitaja"} {
		if got := Classify(title, "", nil); len(got) > 0 {
			t.Errorf("%q is %v", title, got)
		}
	}
}

func TestAnAssistantIsNotTheProfession(t *testing.T) {
	for profession, assistants := range map[string]string{
		"Registered Nurse":   "Certified Nursing Assistant|Nurse Aide|Aide-soignante|Auxiliar de enfermería",
		"ICU Nurse":          "Patient Care Technician, ICU",
		"Physical Therapist": "Physical Therapist Assistant|Physiotherapy Aide",
		"Elementary Teacher": "Elementary Teacher Assistant|Teacher's Aide",
		"Electrician":        "Electrician Helper|Ayudante de electricista",
		"Dentist":            "Dental Assistant|Zahnarzthelferin",
		"Attorney":           "Legal Assistant|Assistant to the Attorney",
		"Photographer":       "Photographer's Assistant",
		"Pharmacist":         "Pharmacy Technician",
	} {
		target := NewTarget([]string{profession}, nil, nil)
		for title := range strings.SplitSeq(assistants, "|") {
			if got := target.Similarity(title, nil); got >= 0.55 {
				t.Errorf("%q for %q: %.2f", title, profession, got)
			}
		}
	}
	if got := NewTarget([]string{"Store Manager"}, nil, nil).Similarity("Assistant Store Manager", nil); got < 0.9 {
		t.Errorf("a deputy is in the same line of work, but gets %.2f", got)
	}
}

func TestThePostingsLanguageSettlesAWordOfTwoLanguages(t *testing.T) {
	t.Parallel()
	for code, isTrain := range map[language.Code]bool{"es": false, language.English: true} {
		found := OfPosting("Conductor", "", nil, document.Outline{Language: code})
		if len(found) == 0 || (found[0].Name == "Train Driver") != isTrain {
			t.Errorf("in %s: %v", code, found)
		}
	}
}
